/* The options of `roomsmith edit` that change kinds.json, and with it every room. */
#pragma once

#include "batch/bulk.h"

#define RS_EDIT_KINDS_FLAGS 9

/* As typed, in the order in which they are made. */
typedef struct {
    GStrv words[RS_EDIT_KINDS_FLAGS];
} RsEditKinds;

/* Appends their GOptionEntry. */
void rs_edit_kinds_add_options(RsEditKinds *typed, GArray *entries);
/* How many edits were given; -1 after it has printed what is wrong with one. */
int rs_edit_kinds_count(const RsEditKinds *typed);
/* Plans them for the kinds.json in force in the folder of `library`. */
RsBulk *rs_edit_kinds_plan(const RsEditKinds *typed, const RsLibrary *library, GError **error);

/* The engines that the Export dialog offers, and the settings that each wants. */
#pragma once

#include "model/settings.h"

typedef struct {
    const char *name;  /* as `export.engine` has it: "unity" */
    const char *title; /* "Unity" */
    const char *next;  /* what to do with the files, in a sentence */
    const char *format;
    int extrude;
    gboolean shared_tiles;
} RsEngine;

/* NULL beyond the last. */
const RsEngine *rs_engine(int place);
/* The engine of that name in any letter case, or NULL. `name` may be NULL. */
const RsEngine *rs_engine_find(const char *name);

/* Sets the engine, formats and options of an export, and leaves its folder and themes. */
void rs_engine_apply(const RsEngine *engine, RsSettings *settings);

/* Gives a new library the options that suit every engine: no seams, and no art cut off. */
void rs_engines_start_settings(RsSettings *settings);

/* Writes generated files into one folder. A file appears whole or not at all, even if the process
 * is killed; one whose bytes are the same is left alone; and a source is never written over.
 * Nothing is synced, since all of it can be made again. */
#pragma once

#include "io/buffer.h"

typedef struct RsOutputFolder RsOutputFolder;

/* Makes the folder if need be, and fails if it cannot be written to. */
RsOutputFolder *rs_output_folder_open(const char *path, GError **error);
void rs_output_folder_free(RsOutputFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsOutputFolder, rs_output_folder_free)

/* Names sources in use, such as the files of a theme, which may lie where batch/guard.h does not
 * look. Call it before threads share the folder. */
void rs_output_folder_protect(RsOutputFolder *folder, const GPtrArray *paths);

/* Whether a write has failed in a way that every later one will, such as a full disk. */
gboolean rs_output_folder_is_stuck(const RsOutputFolder *folder);

/* What a file holds, to know it again. */
typedef struct {
    guint64 size;
    guint32 checksum;
} RsFingerprint;

RsFingerprint rs_fingerprint_of(GBytes *bytes);

/* Says that the file `name` is an earlier output for as long as it has that fingerprint, even if it
 * is a room. Call it before threads share the folder. */
void rs_output_folder_own(RsOutputFolder *folder, const char *name, RsFingerprint print);

/* Whether `name` may be given other bytes. rs_output_end() asks this too. */
gboolean rs_output_folder_check(const RsOutputFolder *folder, const char *name, GError **error);

/* Removes the file if it still has that fingerprint, and then any folders that this leaves empty.
 * `*removed` says whether it did. */
gboolean rs_output_folder_remove(RsOutputFolder *folder, const char *name, RsFingerprint print,
                                 gboolean *removed, GError **error);

/* Writes one file after another, on one thread. */
typedef struct RsOutput RsOutput;

RsOutput *rs_output_new(RsOutputFolder *folder);
void rs_output_free(RsOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsOutput, rs_output_free)

/* Starts the file `name`, below the folder and with "/". Write its bytes to the buffer, which
 * passes them on as it fills, and then call rs_output_end(). */
RsBuffer *rs_output_begin(RsOutput *output, const char *name);
/* On FALSE the old file is as it was. `print` and `changed` may be NULL. */
gboolean rs_output_end(RsOutput *output, RsFingerprint *print, gboolean *changed, GError **error);

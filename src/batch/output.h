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

/* Names a source, by whatever path it is reached. Call it before threads share the folder. */
void rs_output_folder_protect(RsOutputFolder *folder, const char *path);

/* Whether a write has failed in a way that every later one will, such as a full disk. */
gboolean rs_output_folder_is_stuck(const RsOutputFolder *folder);

/* What a file holds, to know it again. */
typedef struct {
    guint64 size;
    guint32 checksum;
} RsFingerprint;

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

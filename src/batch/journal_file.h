/* The journal as it is stored: JSON that lists each file by its path below the journal's folder,
 * with both of its sides in base64. */
#pragma once

#include "batch/journal.h"

gboolean rs_journal_file_save(const char *path, const RsRewrite *rewrites, guint count,
                              GError **error);
/* An array of RsRewrite that frees what they point to. */
GArray *rs_journal_file_load(const char *path, GError **error);

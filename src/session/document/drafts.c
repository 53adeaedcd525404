#include "session/document/drafts.h"

#include "base/error.h"
#include "io/file.h"
#include "io/lock.h"
#include "session/document/old_drafts.h"

#include <glib/gstdio.h>

#define DRAFT_SUFFIX ".draft.json"

struct RsDrafts {
    char *state, *folder, *own;
    GThreadPool *writer;
    GMutex mutex; /* over the rest */
    RsLock *lock;
    GError *error;
    gboolean failed_before;
};

typedef struct {
    char *name;
    RsDraft *draft;
} Job;

static char *file_for(const RsDrafts *drafts, const char *name)
{
    return g_strconcat(drafts->own, G_DIR_SEPARATOR_S, name, DRAFT_SUFFIX, NULL);
}

gboolean rs_drafts_write_now(RsDrafts *drafts, const char *name, RsDraft *draft, GError **error)
{
    g_mutex_lock(&drafts->mutex);
    if (!drafts->lock && rs_file_make_folder(drafts->own, NULL))
        drafts->lock = rs_lock_try(drafts->own);
    g_mutex_unlock(&drafts->mutex);
    g_autofree char *file = file_for(drafts, name);
    return rs_draft_save(draft, file, error);
}

static void run_job(gpointer data, gpointer user_data)
{
    g_autofree Job *job = data;
    g_autofree char *name = job->name;
    g_autoptr(RsDraft) draft = job->draft;
    RsDrafts *drafts = user_data;
    g_autoptr(GError) error = NULL;
    if (!draft) {
        g_autofree char *file = file_for(drafts, name);
        g_remove(file);
    } else if (!rs_drafts_write_now(drafts, name, draft, &error)) {
        g_mutex_lock(&drafts->mutex);
        if (!drafts->failed_before)
            drafts->error = g_steal_pointer(&error);
        drafts->failed_before = TRUE;
        g_mutex_unlock(&drafts->mutex);
    }
}

RsDrafts *rs_drafts_new(const char *state)
{
    RsDrafts *drafts = g_new0(RsDrafts, 1);
    g_autofree char *name = g_uuid_string_random();
    drafts->state = g_strdup(state);
    drafts->folder = g_build_filename(state, "drafts", NULL);
    drafts->own = g_build_filename(drafts->folder, name, NULL);
    g_mutex_init(&drafts->mutex);
    drafts->writer = g_thread_pool_new(run_job, drafts, 1, FALSE, NULL);
    return drafts;
}

void rs_drafts_free(RsDrafts *drafts)
{
    g_thread_pool_free(drafts->writer, FALSE, TRUE);
    g_rmdir(drafts->own); /* unless drafts are left in it */
    g_clear_pointer(&drafts->lock, rs_lock_release);
    g_mutex_clear(&drafts->mutex);
    g_clear_error(&drafts->error);
    g_free(drafts->state);
    g_free(drafts->folder);
    g_free(drafts->own);
    g_free(drafts);
}

void rs_drafts_write(RsDrafts *drafts, const char *name, RsDraft *draft)
{
    g_thread_pool_push(drafts->writer, g_memdup2(&(Job){g_strdup(name), draft}, sizeof(Job)), NULL);
}

GError *rs_drafts_take_error(RsDrafts *drafts)
{
    g_mutex_lock(&drafts->mutex);
    GError *error = g_steal_pointer(&drafts->error);
    g_mutex_unlock(&drafts->mutex);
    return error;
}

typedef struct {
    const RsLibrary *library;
    RsDraftFunc take;
    gpointer data;
    GString *failures;
} Search;

static gboolean is_of_library(const RsDraft *draft, const RsLibrary *library)
{
    g_autofree char *way = rs_file_relative(library->folder, draft->path);
    return rs_file_stays_below(way) || g_strcmp0(draft->root, library->root) == 0;
}

/* With a NULL `draft`, `error` says why `file` cannot be read. */
static void offer(Search *search, const char *file, const RsDraft *draft, GError **error)
{
    if (draft && is_of_library(draft, search->library) && search->take(draft, search->data, error))
        g_remove(file);
    if (*error)
        g_string_append_printf(search->failures, "%sThe draft %s is kept as it is: %s",
                               search->failures->len ? "\n\n" : "", file,
                               draft ? (*error)->message : rs_error_cause(*error));
}

static void search_folder(Search *search, const char *folder)
{
    g_autoptr(RsLock) lock = rs_lock_try(folder);
    /* A running editor of the first release holds a file in its folder. */
    g_autofree char *old_lock = g_build_filename(folder, "lock", NULL);
    g_autoptr(RsLock) held = lock ? rs_lock_try(old_lock) : NULL;
    if (!lock || (!held && g_file_test(old_lock, G_FILE_TEST_EXISTS)))
        return;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(RsDraft) draft =
            g_str_has_suffix(name, DRAFT_SUFFIX) ? rs_draft_load(file, &error) : NULL;
        offer(search, file, draft, &error);
    }
    g_remove(old_lock);
    g_rmdir(folder);
}

void rs_drafts_recover(RsDrafts *drafts, const RsLibrary *library, RsDraftFunc take, gpointer data,
                       GError **error)
{
    g_autoptr(GString) failures = g_string_new(NULL);
    Search search = {library, take, data, failures};
    g_autoptr(GDir) dir = g_dir_open(drafts->folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *folder = g_build_filename(drafts->folder, name, NULL);
        if (!g_str_equal(folder, drafts->own))
            search_folder(&search, folder);
    }
    g_autoptr(GHashTable) old = rs_old_drafts_find(drafts->state, library);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, old);
    for (gpointer file, recipe; g_hash_table_iter_next(&iter, &file, &recipe);) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(RsDraft) draft = rs_old_draft_load(file, recipe, library->root, &cause);
        offer(&search, file, draft, &cause);
    }
    if (failures->len > 0)
        g_set_error_literal(error, RS_ERROR, RS_ERROR_INPUT, failures->str);
}

#include "editor/dungeon/drafting.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "batch/monitor.h"
#include "edit/json_stash.h"
#include "edit/recipe_json.h"
#include "editor/widget.h"

typedef struct {
    RsDrafting *drafting;
    RsJsonDraft *draft;
    guint stash_timer;
} Open;

typedef struct {
    char *text, *path;
    GHashTable *unsaved;
    guint32 seed;
} Order;

G_DEFINE_FINAL_TYPE(RsDrafting, rs_drafting, G_TYPE_OBJECT)

static void free_order(gpointer data)
{
    Order *order = data;
    g_hash_table_unref(order->unsaved);
    g_free(order->text);
    g_free(order->path);
    g_free(order);
}

static void build_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Order *order = data;
    g_task_return_pointer(
        task,
        rs_dungeon_preview_new(order->text, order->path, order->unsaved, order->seed, cancellable),
        (GDestroyNotify)rs_dungeon_preview_unref);
}

static void set_preview(RsDrafting *self, RsDungeonPreview *preview)
{
    RsDungeonPreview *old = self->preview;
    self->preview = preview;
    g_signal_emit_by_name(self, "built");
    g_clear_pointer(&old, rs_dungeon_preview_unref);
}

static void on_built(GObject *source, GAsyncResult *result, gpointer self)
{
    RsDungeonPreview *preview = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!preview) /* Cancelled, and `self` may be gone. */
        return;
    g_clear_object(&RS_DRAFTING(self)->building);
    set_preview(self, preview);
}

static GHashTable *copy_unsaved_rooms(RsWorkspace *workspace)
{
    GHashTable *rooms =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_room_free);
    const RsLibrary *library = rs_workspace_library(workspace);
    for (guint i = 0; i < library->entries->len; i++) {
        const char *path = rs_library_entry(library, i)->path;
        const RsRoom *room = rs_workspace_unsaved_room(workspace, path);
        if (room)
            g_hash_table_insert(rooms, g_canonicalize_filename(path, NULL), rs_room_copy(room));
    }
    return rooms;
}

static void stop_building(RsDrafting *self)
{
    g_cancellable_cancel(self->building);
    g_clear_object(&self->building);
}

static void rebuild(RsDrafting *self)
{
    stop_building(self);
    self->stale = !self->shown;
    if (!self->draft)
        set_preview(self, NULL);
    if (!self->draft || self->stale)
        return;
    Order order = {g_strdup(rs_json_history_text(&self->draft->history)), g_strdup(self->path),
                   copy_unsaved_rooms(self->workspace), self->seed};
    self->building = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->building, on_built, self);
    g_task_set_task_data(task, g_memdup2(&order, sizeof order), free_order);
    g_task_run_in_thread(task, build_in_thread);
}

static gboolean save_open(gpointer data);

static void stash(gpointer data)
{
    Open *open = data;
    g_autoptr(GError) error = NULL;
    open->stash_timer = 0;
    if (!rs_json_stash_put(open->draft, &error))
        rs_workspace_toast(open->drafting->workspace, "No draft of the recipe is kept: %s",
                           rs_error_cause(error));
}

static void announce(Open *open)
{
    if (!open->stash_timer)
        open->stash_timer = g_timeout_add_once(RS_DRAFT_DELAY_MS, stash, open);
    g_autofree char *name = g_filename_display_basename(open->draft->path);
    rs_workspace_set_unsaved(open->drafting->workspace, open,
                             rs_json_history_is_unsaved(&open->draft->history) ? name : NULL,
                             save_open);
    g_signal_emit_by_name(open->drafting, "changed");
}

static gboolean save_open(gpointer data)
{
    Open *open = data;
    g_autoptr(GError) error = NULL;
    if (!rs_json_draft_save(open->draft, &error))
        rs_workspace_report(open->drafting->workspace, "Could Not Save the Recipe", error);
    announce(open);
    return !error;
}

/* The window has asked about unsaved work by now, so only a crash leaves a stash. */
static void free_open(gpointer data)
{
    Open *open = data;
    g_clear_handle_id(&open->stash_timer, g_source_remove);
    rs_json_stash_drop(open->draft);
    rs_workspace_set_unsaved(open->drafting->workspace, open, NULL, NULL);
    rs_json_draft_free(open->draft);
    g_free(open);
}

static void changed(RsDrafting *self)
{
    rebuild(self);
    if (self->draft)
        announce(g_hash_table_lookup(self->open, self->path));
    else
        g_signal_emit_by_name(self, "changed");
}

static void choose_level(RsDrafting *self, int level)
{
    int count = self->draft ? rs_recipe_json_level_count(self->draft->json) : 0;
    self->level = MAX(0, MIN(level, count - 1));
    self->node = -1;
    self->filling++;
    g_signal_emit_by_name(self, "replaced");
}

static void list_path(RsDrafting *self, const char *path)
{
    if (!g_ptr_array_find_with_equal_func(self->paths, path, g_str_equal, NULL))
        g_ptr_array_add(self->paths, g_strdup(path));
}

static void list_recipes(RsDrafting *self)
{
    const RsLibrary *library = rs_workspace_library(self->workspace);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(self->paths, 0);
    for (guint i = 0; i < library->folders->len; i++) {
        char *folder = g_build_filename(library->folder, library->folders->pdata[i], NULL);
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        guint before = self->paths->len;
        for (const char *name; listing && (name = g_dir_read_name(listing));)
            if (*name != '.' && g_str_has_suffix(name, RS_RECIPE_SUFFIX))
                g_ptr_array_add(self->paths, g_canonicalize_filename(name, folder));
        if (self->paths->len > before || i == 0)
            g_ptr_array_add(folders, g_steal_pointer(&folder));
        g_free(folder);
    }
    rs_monitor_set_folders(self->monitor, folders);
    g_autoptr(GList) others = g_hash_table_get_values(self->open);
    for (GList *open = others; open; open = open->next)
        if (rs_json_history_is_unsaved(&((Open *)open->data)->draft->history))
            list_path(self, ((Open *)open->data)->draft->path);
    if (self->path)
        list_path(self, self->path);
    rs_text_sort(self->paths);
}

static RsJsonDraft *new_draft(RsDrafting *self, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *library = rs_file_relative(folder, self->folder);
    return rs_json_draft_new(path,
                             rs_recipe_json_new(library, rs_workspace_theme_spec(self->workspace)));
}

static gboolean is_to_be_read_again(const RsJsonDraft *draft)
{
    return !draft || (!rs_json_history_is_unsaved(&draft->history) &&
                      rs_json_original_is_outdated(&draft->original, draft->path));
}

void rs_drafting_open(RsDrafting *self, const char *path)
{
    gboolean is_another = g_strcmp0(path, self->path) != 0;
    int level = is_another ? 0 : self->level;
    g_free(self->path);
    self->path = g_strdup(path);
    g_clear_error(&self->error);
    const Open *known = g_hash_table_lookup(self->open, path);
    self->draft = known ? known->draft : NULL;
    if (is_to_be_read_again(self->draft)) {
        g_hash_table_remove(self->open, path);
        self->draft = g_file_test(path, G_FILE_TEST_EXISTS) ? rs_json_draft_open(path, &self->error)
                                                            : new_draft(self, path);
        if (self->draft && rs_json_stash_restore(self->draft))
            rs_workspace_toast(self->workspace, "Your unsaved changes to the recipe are back.");
        if (self->draft)
            g_hash_table_insert(self->open, self->draft->path,
                                g_memdup2(&(Open){self, self->draft}, sizeof(Open)));
    }
    if (is_another)
        set_preview(self, NULL);
    list_recipes(self);
    choose_level(self, level);
    changed(self);
}

void rs_drafting_create(RsDrafting *self, const char *path)
{
    g_autoptr(RsJsonDraft) draft = new_draft(self, path);
    g_autoptr(GError) error = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) || rs_json_draft_save(draft, &error))
        rs_drafting_open(self, path);
    else
        rs_workspace_report(self->workspace, "Could Not Make the Recipe", error);
}

void rs_drafting_save(RsDrafting *self)
{
    if (self->draft)
        save_open(g_hash_table_lookup(self->open, self->path));
}

static void on_library_changed(RsDrafting *self)
{
    const char *folder = rs_workspace_library(self->workspace)->folder;
    if (g_strcmp0(folder, self->folder) == 0) {
        rebuild(self);
        return;
    }
    g_free(self->folder);
    self->folder = g_strdup(folder);
    g_clear_pointer(&self->path, g_free);
    list_recipes(self);
    g_autofree char *path = g_canonicalize_filename(RS_DEFAULT_RECIPE, folder);
    for (guint i = 0; i < self->paths->len && !g_file_test(path, G_FILE_TEST_EXISTS); i++) {
        if (g_str_has_prefix(self->paths->pdata[i], folder)) {
            g_free(path);
            path = g_strdup(self->paths->pdata[i]);
        }
    }
    rs_drafting_open(self, path);
}

static void on_files_changed(GHashTable *paths, gpointer data)
{
    RsDrafting *self = data;
    if (g_hash_table_contains(paths, self->path) && is_to_be_read_again(self->draft)) {
        g_autofree char *path = g_strdup(self->path);
        rs_drafting_open(self, path);
    } else {
        list_recipes(self);
        g_signal_emit_by_name(self, "changed");
    }
}

RsDrafting *rs_drafting_new(RsWorkspace *workspace)
{
    RsDrafting *self = g_object_new(RS_TYPE_DRAFTING, NULL);
    self->workspace = g_object_ref(workspace);
    rs_follow(self, workspace, "library-changed", on_library_changed);
    rs_follow(self, workspace, "room-changed", rebuild);
    rs_follow(self, workspace, "theme-changed", rebuild);
    on_library_changed(self);
    return self;
}

RsDrafting *rs_drafting_lend(RsDrafting *self, gpointer borrower)
{
    g_object_set_data_full(borrower, "drafting", g_object_ref(self), g_object_unref);
    return self;
}

RsDrafting *rs_drafting_lent_to(gpointer borrower)
{
    return g_object_get_data(borrower, "drafting");
}

void rs_drafting_set_shown(RsDrafting *self, gboolean shown)
{
    self->shown = shown;
    if (shown && self->stale)
        rebuild(self);
}

void rs_drafting_set_seed(RsDrafting *self, guint32 seed)
{
    if (seed == self->seed)
        return;
    self->seed = seed;
    changed(self);
}

void rs_drafting_set_level(RsDrafting *self, int level)
{
    if (level == self->level)
        return;
    choose_level(self, level);
    g_signal_emit_by_name(self, "changed");
}

void rs_drafting_set_node(RsDrafting *self, int node)
{
    if (node == self->node)
        return;
    self->node = node;
    if (self->draft)
        self->draft->history.editor = NULL;
    g_signal_emit_by_name(self, "selected");
}

cJSON *rs_drafting_level_json(RsDrafting *self)
{
    return self->draft ? rs_recipe_json_level(self->draft->json, self->level) : NULL;
}

const RsPreviewLevel *rs_drafting_built_level(RsDrafting *self)
{
    return rs_dungeon_preview_level(self->preview, self->level);
}

void rs_drafting_commit(RsDrafting *self, gconstpointer editor)
{
    if (rs_json_draft_commit(self->draft, editor))
        changed(self);
}

void rs_drafting_restructure(RsDrafting *self, int level)
{
    rs_json_draft_commit(self->draft, NULL);
    choose_level(self, level);
    changed(self);
}

void rs_drafting_step(RsDrafting *self, int steps)
{
    rs_json_history_step(&self->draft->history, steps, &self->draft->json);
    rs_drafting_restructure(self, self->level);
}

static void finalize(GObject *object)
{
    RsDrafting *self = RS_DRAFTING(object);
    stop_building(self);
    rs_monitor_free(self->monitor);
    g_hash_table_unref(self->open);
    g_ptr_array_unref(self->paths);
    g_clear_pointer(&self->preview, rs_dungeon_preview_unref);
    g_clear_error(&self->error);
    g_free(self->path);
    g_free(self->folder);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(rs_drafting_parent_class)->finalize(object);
}

static void rs_drafting_class_init(RsDraftingClass *class)
{
    static const char *const signals[] = {"replaced", "changed", "built", "selected"};
    G_OBJECT_CLASS(class)->finalize = finalize;
    for (guint i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], RS_TYPE_DRAFTING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
}

static void rs_drafting_init(RsDrafting *self)
{
    self->paths = g_ptr_array_new_with_free_func(g_free);
    self->open = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_open);
    self->monitor = rs_monitor_new(on_files_changed, self);
    self->seed = 1;
    self->node = -1;
}

#include "editor/dungeon/recipe_editing.h"

#include "base/error.h"
#include "editor/widget.h"
#include "io/file.h"
#include "io/monitor.h"
#include "io/text.h"
#include "session/document/json_stash.h"
#include "session/recipe/recipe_json.h"

typedef struct {
    RsRecipeEditing *editing;
    RsJsonDocument *document;
    guint stash_timer;
} Open;

typedef struct {
    char *text, *path;
    RsRoomSource *rooms;
    guint32 seed;
} Order;

G_DEFINE_FINAL_TYPE(RsRecipeEditing, rs_recipe_editing, G_TYPE_OBJECT)

static void free_order(gpointer data)
{
    Order *order = data;
    rs_room_source_unref(order->rooms);
    g_free(order->text);
    g_free(order->path);
    g_free(order);
}

static void build_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Order *order = data;
    g_task_return_pointer(
        task,
        rs_dungeon_preview_new(order->text, order->path, order->rooms, order->seed, cancellable),
        (GDestroyNotify)rs_dungeon_preview_unref);
}

static void set_preview(RsRecipeEditing *self, RsDungeonPreview *preview)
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
    g_clear_object(&RS_RECIPE_EDITING(self)->building);
    set_preview(self, preview);
}

static void stop_building(RsRecipeEditing *self)
{
    g_cancellable_cancel(self->building);
    g_clear_object(&self->building);
}

static void rebuild(RsRecipeEditing *self)
{
    stop_building(self);
    self->stale = !self->shown;
    if (!self->document)
        set_preview(self, NULL);
    if (!self->document || self->stale)
        return;
    Order order = {g_strdup(rs_json_history_text(&self->document->history)), g_strdup(self->path),
                   rs_session_rooms(self->workspace->session), self->seed};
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
    if (!rs_json_stash_put(open->document, &error))
        rs_workspace_toast(open->editing->workspace, "No draft of the recipe is kept: %s",
                           rs_error_cause(error));
}

static void announce(Open *open)
{
    if (!open->stash_timer)
        open->stash_timer = g_timeout_add_once(RS_DRAFT_DELAY_MS, stash, open);
    g_autofree char *name = g_filename_display_basename(open->document->path);
    rs_workspace_set_unsaved(open->editing->workspace, open,
                             rs_json_history_is_unsaved(&open->document->history) ? name : NULL,
                             save_open);
    g_signal_emit_by_name(open->editing, "changed");
}

static gboolean save_open(gpointer data)
{
    Open *open = data;
    g_autoptr(GError) error = NULL;
    if (!rs_json_document_save(open->document, &error))
        rs_workspace_report(open->editing->workspace, "Could Not Save the Recipe", error);
    announce(open);
    return !error;
}

/* The window has asked about unsaved work by now, so only a crash leaves a stash. */
static void free_open(gpointer data)
{
    Open *open = data;
    g_clear_handle_id(&open->stash_timer, g_source_remove);
    rs_json_stash_drop(open->document);
    rs_workspace_set_unsaved(open->editing->workspace, open, NULL, NULL);
    rs_json_document_free(open->document);
    g_free(open);
}

static void changed(RsRecipeEditing *self)
{
    rebuild(self);
    if (self->document)
        announce(g_hash_table_lookup(self->open, self->path));
    else
        g_signal_emit_by_name(self, "changed");
}

static void choose_level(RsRecipeEditing *self, int level)
{
    int count = self->document ? rs_recipe_json_level_count(self->document->json) : 0;
    self->level = MAX(0, MIN(level, count - 1));
    self->node = -1;
    self->filling++;
    g_signal_emit_by_name(self, "replaced");
}

static void list_path(RsRecipeEditing *self, const char *path)
{
    if (!g_ptr_array_find_with_equal_func(self->paths, path, g_str_equal, NULL))
        g_ptr_array_add(self->paths, g_strdup(path));
}

static void list_recipes(RsRecipeEditing *self)
{
    const RsLibrary *library = rs_session_library(self->workspace->session);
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
        if (rs_json_history_is_unsaved(&((Open *)open->data)->document->history))
            list_path(self, ((Open *)open->data)->document->path);
    if (self->path)
        list_path(self, self->path);
    rs_text_sort(self->paths);
}

static RsJsonDocument *new_document(RsRecipeEditing *self, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *library = rs_file_relative(folder, self->folder);
    return rs_json_document_new(
        path, rs_recipe_json_new(
                  library, rs_open_library_theme_spec(self->workspace->session->open_library)));
}

static gboolean is_to_be_read_again(const RsJsonDocument *document)
{
    return !document || (!rs_json_history_is_unsaved(&document->history) &&
                         rs_json_original_is_outdated(&document->original, document->path));
}

void rs_recipe_editing_open(RsRecipeEditing *self, const char *path)
{
    gboolean is_another = g_strcmp0(path, self->path) != 0;
    int level = is_another ? 0 : self->level;
    g_free(self->path);
    self->path = g_strdup(path);
    g_clear_error(&self->error);
    const Open *known = g_hash_table_lookup(self->open, path);
    self->document = known ? known->document : NULL;
    if (is_to_be_read_again(self->document)) {
        g_hash_table_remove(self->open, path);
        self->document = g_file_test(path, G_FILE_TEST_EXISTS)
                             ? rs_json_document_open(path, &self->error)
                             : new_document(self, path);
        if (self->document && rs_json_stash_restore(self->document))
            rs_workspace_toast(self->workspace, "Your unsaved changes to the recipe are back.");
        if (self->document)
            g_hash_table_insert(self->open, self->document->path,
                                g_memdup2(&(Open){self, self->document}, sizeof(Open)));
    }
    if (is_another)
        set_preview(self, NULL);
    list_recipes(self);
    choose_level(self, level);
    changed(self);
}

void rs_recipe_editing_create(RsRecipeEditing *self, const char *path)
{
    g_autoptr(RsJsonDocument) document = new_document(self, path);
    g_autoptr(GError) error = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) || rs_json_document_save(document, &error))
        rs_recipe_editing_open(self, path);
    else
        rs_workspace_report(self->workspace, "Could Not Make the Recipe", error);
}

void rs_recipe_editing_save(RsRecipeEditing *self)
{
    if (self->document)
        save_open(g_hash_table_lookup(self->open, self->path));
}

static void on_library_changed(RsRecipeEditing *self)
{
    const char *folder = rs_session_library(self->workspace->session)->folder;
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
    rs_recipe_editing_open(self, path);
}

static void on_files_changed(GHashTable *paths, gpointer data)
{
    RsRecipeEditing *self = data;
    if (g_hash_table_contains(paths, self->path) && is_to_be_read_again(self->document)) {
        g_autofree char *path = g_strdup(self->path);
        rs_recipe_editing_open(self, path);
    } else {
        list_recipes(self);
        g_signal_emit_by_name(self, "changed");
    }
}

RsRecipeEditing *rs_recipe_editing_new(RsWorkspace *workspace)
{
    RsRecipeEditing *self = g_object_new(RS_TYPE_RECIPE_EDITING, NULL);
    self->workspace = g_object_ref(workspace);
    rs_follow(self, workspace->session->open_library, "library-changed", on_library_changed);
    rs_follow(self, workspace->session, "room-changed", rebuild);
    rs_follow(self, workspace->session->open_library, "theme-changed", rebuild);
    on_library_changed(self);
    return self;
}

RsRecipeEditing *rs_recipe_editing_lend(RsRecipeEditing *self, gpointer borrower)
{
    g_object_set_data_full(borrower, "editing", g_object_ref(self), g_object_unref);
    return self;
}

RsRecipeEditing *rs_recipe_editing_lent_to(gpointer borrower)
{
    return g_object_get_data(borrower, "editing");
}

void rs_recipe_editing_set_shown(RsRecipeEditing *self, gboolean shown)
{
    self->shown = shown;
    if (shown && self->stale)
        rebuild(self);
}

void rs_recipe_editing_set_seed(RsRecipeEditing *self, guint32 seed)
{
    if (seed == self->seed)
        return;
    self->seed = seed;
    changed(self);
}

void rs_recipe_editing_set_level(RsRecipeEditing *self, int level)
{
    if (level == self->level)
        return;
    choose_level(self, level);
    g_signal_emit_by_name(self, "changed");
}

void rs_recipe_editing_set_node(RsRecipeEditing *self, int node)
{
    if (node == self->node)
        return;
    self->node = node;
    if (self->document)
        self->document->history.editor = NULL;
    g_signal_emit_by_name(self, "selected");
}

cJSON *rs_recipe_editing_level_json(RsRecipeEditing *self)
{
    return self->document ? rs_recipe_json_level(self->document->json, self->level) : NULL;
}

const RsPreviewLevel *rs_recipe_editing_built_level(RsRecipeEditing *self)
{
    return rs_dungeon_preview_level(self->preview, self->level);
}

void rs_recipe_editing_commit(RsRecipeEditing *self, gconstpointer editor)
{
    if (rs_json_document_commit(self->document, editor))
        changed(self);
}

void rs_recipe_editing_restructure(RsRecipeEditing *self, int level)
{
    rs_json_document_commit(self->document, NULL);
    choose_level(self, level);
    changed(self);
}

void rs_recipe_editing_step(RsRecipeEditing *self, int steps)
{
    rs_json_history_step(&self->document->history, steps, &self->document->json);
    rs_recipe_editing_restructure(self, self->level);
}

static void finalize(GObject *object)
{
    RsRecipeEditing *self = RS_RECIPE_EDITING(object);
    stop_building(self);
    rs_monitor_free(self->monitor);
    g_hash_table_unref(self->open);
    g_ptr_array_unref(self->paths);
    g_clear_pointer(&self->preview, rs_dungeon_preview_unref);
    g_clear_error(&self->error);
    g_free(self->path);
    g_free(self->folder);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(rs_recipe_editing_parent_class)->finalize(object);
}

static void rs_recipe_editing_class_init(RsRecipeEditingClass *class)
{
    static const char *const signals[] = {"replaced", "changed", "built", "selected"};
    G_OBJECT_CLASS(class)->finalize = finalize;
    for (guint i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], RS_TYPE_RECIPE_EDITING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
}

static void rs_recipe_editing_init(RsRecipeEditing *self)
{
    self->paths = g_ptr_array_new_with_free_func(g_free);
    self->open = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_open);
    self->monitor = rs_monitor_new(on_files_changed, self);
    self->seed = 1;
    self->node = -1;
}

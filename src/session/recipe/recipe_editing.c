#include "session/recipe/recipe_editing.h"

#include "io/file.h"
#include "session/recipe/recipe_json.h"
#include "session/signal.h"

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

static void colour_keys(RsRecipeEditing *self)
{
    const RsPreviewLevel *built = rs_recipe_editing_built_level(self);
    g_clear_pointer(&self->key_colours, g_hash_table_unref);
    self->key_colours = rs_key_colours_new(self->drawn, built ? built->level : NULL);
}

static void set_preview(RsRecipeEditing *self, RsDungeonPreview *preview)
{
    RsDungeonPreview *old = self->preview;
    self->preview = preview;
    self->step = -1;
    colour_keys(self);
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
    Order order = {g_strdup(rs_json_document_text(self->document)), g_strdup(self->path),
                   rs_session_rooms(self->session), self->seed};
    self->building = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->building, on_built, self);
    g_task_set_task_data(task, g_memdup2(&order, sizeof order), free_order);
    g_task_run_in_thread(task, build_in_thread);
}

static void changed(RsRecipeEditing *self)
{
    rebuild(self);
    g_signal_emit_by_name(self, "changed");
}

/* The old one stays valid until the handlers have run. */
static void read_graph(RsRecipeEditing *self, const char *signal)
{
    const cJSON *level = rs_recipe_editing_level_json(self);
    gboolean has_graph = level && rs_architect_of(level) == &rs_architect_graph;
    RsDrawnGraph *old = self->drawn;
    self->graph = MAX(0, MIN(self->graph, rs_recipe_json_graph_count(level) - 1));
    self->drawn = rs_drawn_graph_read(has_graph ? rs_recipe_json_graph(level, self->graph) : NULL);
    if (self->link >= (int)self->drawn->links->len)
        self->link = -1;
    colour_keys(self);
    g_signal_emit_by_name(self, signal);
    rs_drawn_graph_free(old);
}

static void choose_level(RsRecipeEditing *self, int level)
{
    int count = self->document ? rs_recipe_json_level_count(self->document->json) : 0;
    self->graph = level == self->level ? self->graph : 0;
    self->level = MAX(0, MIN(level, count - 1));
    self->node = self->link = self->step = -1;
    self->filling++;
    read_graph(self, "replaced");
}

static void list_path(RsRecipeEditing *self, const char *path)
{
    if (!g_ptr_array_find_with_equal_func(self->paths, path, g_str_equal, NULL))
        g_ptr_array_add(self->paths, g_strdup(path));
}

GPtrArray *rs_recipe_editing_list(const RsLibrary *library)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < library->folders->len; i++) {
        g_autofree char *folder =
            g_build_filename(library->folder, library->folders->pdata[i], NULL);
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));)
            if (*name != '.' && g_str_has_suffix(name, RS_RECIPE_SUFFIX))
                g_ptr_array_add(paths, g_canonicalize_filename(name, folder));
    }
    return paths;
}

/* Returns the path of a recipe of this library with unsaved edits, or NULL. */
static const char *list_recipes(RsRecipeEditing *self)
{
    g_ptr_array_unref(self->paths);
    self->paths = rs_recipe_editing_list(rs_session_library(self->session));
    g_autoptr(GPtrArray) unsaved =
        rs_documents_unsaved(self->session->documents, RS_TYPE_JSON_DOCUMENT);
    const char *edited = NULL;
    for (guint i = 0; i < unsaved->len; i++) {
        const char *path = RS_DOCUMENT(unsaved->pdata[i])->path;
        if (g_str_has_suffix(path, RS_RECIPE_SUFFIX)) {
            list_path(self, path);
            edited = g_str_has_prefix(path, self->folder) ? path : edited;
        }
    }
    if (self->path)
        list_path(self, self->path);
    rs_text_sort(self->paths);
    return edited;
}

static RsJsonDocument *new_document(RsRecipeEditing *self, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *library = rs_file_relative(folder, self->folder);
    return rs_json_document_new(RS_TYPE_JSON_DOCUMENT, path,
                                rs_recipe_json_new(library, self->session->open_library->spec));
}

static void on_replaced(RsRecipeEditing *self)
{
    choose_level(self, self->level);
}

/* One with unsaved edits stays open when another shows. */
static void leave_document(RsRecipeEditing *self)
{
    if (!self->document)
        return;
    g_signal_handlers_disconnect_by_data(self->document, self);
    if (!rs_document_is_unsaved(self->document))
        rs_documents_close(self->session->documents, self->document);
    g_clear_object(&self->document);
}

void rs_recipe_editing_open(RsRecipeEditing *self, const char *path)
{
    RsDocuments *documents = self->session->documents;
    gboolean is_another = rs_text_set(&self->path, path);
    g_clear_error(&self->error);
    leave_document(self);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
        !rs_documents_find(documents, RS_TYPE_JSON_DOCUMENT, path))
        rs_documents_add(documents, new_document(self, path));
    self->document = rs_documents_open(documents, RS_TYPE_JSON_DOCUMENT, path, &self->error);
    if (self->document) {
        g_object_ref(self->document);
        rs_follow(self, self->document, "changed", on_replaced);
        rs_follow(self, self->document, "settled", changed);
    }
    if (is_another)
        set_preview(self, NULL);
    list_recipes(self);
    choose_level(self, is_another ? 0 : self->level);
    changed(self);
}

gboolean rs_recipe_editing_create(RsRecipeEditing *self, const char *path, GError **error)
{
    g_autoptr(RsJsonDocument) document = new_document(self, path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && !rs_document_save(document, error))
        return FALSE;
    rs_recipe_editing_open(self, path);
    return TRUE;
}

static void on_library_changed(RsRecipeEditing *self)
{
    const char *folder = rs_session_library(self->session)->folder;
    if (!rs_text_set(&self->folder, folder)) {
        rebuild(self);
        return;
    }
    g_clear_pointer(&self->path, g_free);
    const char *edited = list_recipes(self);
    g_autofree char *path = g_canonicalize_filename(edited ? edited : RS_DEFAULT_RECIPE, folder);
    for (guint i = 0; !edited && i < self->paths->len && !g_file_test(path, G_FILE_TEST_EXISTS);
         i++) {
        if (g_str_has_prefix(self->paths->pdata[i], folder))
            rs_text_set(&path, self->paths->pdata[i]);
    }
    rs_recipe_editing_open(self, path);
}

/* The session has refreshed the documents by now. */
static void on_files_changed(RsRecipeEditing *self, GHashTable *paths)
{
    gboolean is_broken = !self->document || (self->document->parent.unreadable &&
                                             !rs_document_is_unsaved(self->document));
    if (g_hash_table_contains(paths, self->path) && is_broken) {
        rs_recipe_editing_open(self, self->path);
    } else {
        list_recipes(self);
        g_signal_emit_by_name(self, "changed");
    }
}

RsRecipeEditing *rs_recipe_editing_new(RsSession *session)
{
    RsRecipeEditing *self = g_object_new(RS_TYPE_RECIPE_EDITING, NULL);
    self->session = g_object_ref(session);
    rs_follow(self, session->open_library, "library-changed", on_library_changed);
    rs_follow(self, session, "room-changed", rebuild);
    rs_follow(self, session->open_library, "theme-changed", rebuild);
    rs_follow(self, session->open_library, "files-changed", on_files_changed);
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

static void choose(RsRecipeEditing *self, int node, int link)
{
    if (node == self->node && link == self->link)
        return;
    self->node = node;
    self->link = link;
    if (self->document)
        self->document->editor = NULL;
    g_signal_emit_by_name(self, "selected");
}

void rs_recipe_editing_set_node(RsRecipeEditing *self, int node)
{
    choose(self, node, -1);
}

void rs_recipe_editing_set_link(RsRecipeEditing *self, int link)
{
    choose(self, -1, link);
}

void rs_recipe_editing_set_step(RsRecipeEditing *self, int step)
{
    self->step = step;
    g_signal_emit_by_name(self, "selected");
}

void rs_recipe_editing_set_graph(RsRecipeEditing *self, int graph)
{
    if (graph == self->graph)
        return;
    self->graph = graph;
    choose_level(self, self->level);
}

const RsDrawnNode *rs_recipe_editing_node(const RsRecipeEditing *self)
{
    return (guint)self->node < self->drawn->nodes->len
               ? rs_drawn_graph_node(self->drawn, self->node)
               : NULL;
}

cJSON *rs_recipe_editing_level_json(RsRecipeEditing *self)
{
    return self->document ? rs_recipe_json_level(self->document->json, self->level) : NULL;
}

const RsPreviewLevel *rs_recipe_editing_built_level(RsRecipeEditing *self)
{
    return rs_dungeon_preview_level(self->preview, self->level);
}

void rs_recipe_editing_restructure(RsRecipeEditing *self, int level)
{
    g_signal_handlers_block_by_func(self->document, changed, self);
    rs_json_document_commit(self->document, NULL);
    g_signal_handlers_unblock_by_func(self->document, changed, self);
    choose_level(self, level);
    changed(self);
}

cJSON *rs_recipe_editing_graph_json(RsRecipeEditing *self)
{
    return rs_recipe_json_make_graph(rs_recipe_editing_level_json(self), self->graph);
}

void rs_recipe_editing_commit_graph(RsRecipeEditing *self, gconstpointer editor)
{
    read_graph(self, "graph-edited");
    rs_json_document_commit(self->document, editor);
}

const RsFault *rs_recipe_editing_graph_fault(const RsRecipeEditing *self)
{
    const RsFault *fault = rs_dungeon_preview_fault(self->preview, self->level);
    return fault && (fault->graph < 0 || fault->graph == self->graph) ? fault : NULL;
}

gboolean rs_recipe_editing_shows_graph(RsRecipeEditing *self)
{
    const RsPreviewLevel *built = rs_recipe_editing_built_level(self);
    return !built || !built->level || MAX(built->level->graph, 0) == self->graph;
}

static void finalize(GObject *object)
{
    RsRecipeEditing *self = RS_RECIPE_EDITING(object);
    stop_building(self);
    g_clear_object(&self->document);
    g_ptr_array_unref(self->paths);
    rs_drawn_graph_free(self->drawn);
    g_hash_table_unref(self->key_colours);
    g_clear_pointer(&self->preview, rs_dungeon_preview_unref);
    g_clear_error(&self->error);
    g_free(self->path);
    g_free(self->folder);
    g_object_unref(self->session);
    G_OBJECT_CLASS(rs_recipe_editing_parent_class)->finalize(object);
}

static void rs_recipe_editing_class_init(RsRecipeEditingClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    RS_SIGNAL(class, "replaced", 0);
    RS_SIGNAL(class, "changed", 0);
    RS_SIGNAL(class, "built", 0);
    RS_SIGNAL(class, "selected", 0);
    RS_SIGNAL(class, "graph-edited", 0);
    RS_SIGNAL(class, "room-wanted", 2, G_TYPE_STRING, G_TYPE_POINTER);
}

static void rs_recipe_editing_init(RsRecipeEditing *self)
{
    self->paths = g_ptr_array_new_with_free_func(g_free);
    self->seed = 1;
    self->drawn = rs_drawn_graph_read(NULL);
    colour_keys(self);
    self->node = self->link = self->step = -1;
}

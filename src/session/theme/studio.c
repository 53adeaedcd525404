#include "session/theme/studio.h"

#include "base/error.h"
#include "io/file.h"
#include "io/png_read.h"
#include "io/text.h"
#include "resolve/explain.h"
#include "resolve/role.h"
#include "session/signal.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_rule.h"
#include "session/theme/theme_sample.h"
#include "session/theme/theme_sheet.h"

#define NO_CELL ((RsPoint){-1, -1})

G_DEFINE_FINAL_TYPE(RsStudio, rs_studio, G_TYPE_OBJECT)

static void finalize(GObject *object)
{
    RsStudio *self = RS_STUDIO(object);
    g_clear_object(&self->document);
    rs_markers_unref(self->markers);
    g_free(self->sheet);
    g_free(self->tile);
    g_free(self->kind);
    rs_room_free(self->room);
    rs_theme_teaching_free(self->teaching);
    g_clear_pointer(&self->image, rs_image_free);
    g_free(self->image_path);
    G_OBJECT_CLASS(rs_studio_parent_class)->finalize(object);
}

static void rs_studio_class_init(RsStudioClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    RS_SIGNAL(class, "changed", 0);
}

static void rs_studio_init(RsStudio *self)
{
    self->layout = rs_layouts();
    self->teaching = rs_theme_teaching_new();
}

RsStudio *rs_studio_new(const RsMarkers *markers)
{
    RsStudio *self = g_object_new(RS_TYPE_STUDIO, NULL);
    self->markers = rs_markers_ref(markers);
    self->room = rs_theme_sample_new(markers);
    self->cell = NO_CELL;
    return self;
}

static void settle_tile(RsStudio *self)
{
    g_autoptr(GArray) variants = rs_theme_slot_variants(self->document, self->slot);
    RS_ARRAY_EACH (const RsTileWeight, variant, variants)
        if (g_strcmp0(variant->tile, self->tile) == 0)
            return;
    rs_text_set(&self->tile, variants->len ? g_array_index(variants, RsTileWeight, 0).tile : NULL);
}

/* An undo may have taken the selected sheet, rule or tile away. */
void rs_studio_changed(RsStudio *self)
{
    if (!self->sheet || !rs_theme_document_entry(self->document, "sheets", self->sheet))
        rs_text_set(&self->sheet, rs_theme_sheet_of(self->document, NULL));
    g_autofree char *path =
        self->sheet ? rs_theme_sheet_version(self->document, self->sheet) : NULL;
    if (rs_text_set(&self->image_path, path)) {
        g_clear_pointer(&self->image, rs_image_free);
        self->image = path ? rs_theme_sheet_load(self->document, self->sheet, NULL) : NULL;
    }
    self->slot.rule = CLAMP(self->slot.rule, 0, MAX(rs_theme_rule_count(self->document) - 1, 0));
    if (!self->marker && rs_theme_rule_is_stamp(self->document, self->slot.rule))
        self->slot.way = RS_WAY_TILE;
    settle_tile(self);
    if (self->view != RS_STUDIO_TEACH || self->teaching->base != self->document->theme)
        rs_theme_teaching_drop_trial(self->teaching);
    self->announcing = TRUE;
    g_signal_emit_by_name(self, "changed");
    self->announcing = FALSE;
    g_clear_pointer(&self->refusal, g_free);
}

void rs_studio_show_view(RsStudio *self, RsStudioView view)
{
    self->view = view;
    self->pick = RS_PICK_REPLACE;
    self->cell = NO_CELL;
    rs_studio_changed(self);
}

/* Widgets borrow the old room until they hear of the new. */
void rs_studio_show_room(RsStudio *self, RsRoom *room, const RsPoint *cell)
{
    RsRoom *old = self->room;
    self->room = room ? room : rs_theme_sample_new(self->markers);
    self->cell = cell ? *cell : NO_CELL;
    if (self->document)
        rs_studio_changed(self);
    rs_room_free(old);
}

void rs_studio_show_sheet(RsStudio *self, const char *sheet)
{
    rs_text_set(&self->sheet, sheet);
    rs_studio_changed(self);
}

/* The entries (const cJSON *) that say where the slot's art lies. */
static GPtrArray *list_sources(RsStudio *self)
{
    GPtrArray *sources = g_ptr_array_new();
    const cJSON *entry = rs_theme_slot_entry(self->document, self->slot);
    if (cJSON_GetObjectItem(entry, "layout") && self->slot.way == RS_WAY_LAYOUT)
        g_ptr_array_add(sources, (gpointer)entry);
    g_autoptr(GArray) variants = rs_theme_slot_variants(self->document, self->slot);
    for (guint i = 0; i < variants->len; i++) {
        const cJSON *tile = rs_theme_document_entry(self->document, "tiles",
                                                    g_array_index(variants, RsTileWeight, i).tile);
        if (tile)
            g_ptr_array_add(sources, (gpointer)tile);
    }
    return sources;
}

void rs_studio_select_role(RsStudio *self, const char *role)
{
    self->slot.role = g_intern_string(role);
    self->pick = RS_PICK_REPLACE;
    g_autoptr(GPtrArray) sources = list_sources(self);
    if (sources->len > 0)
        rs_text_set(&self->sheet, rs_theme_sheet_of(self->document, sources->pdata[0]));
    rs_studio_changed(self);
}

void rs_studio_select_way(RsStudio *self, RsWay way)
{
    self->slot.way = way;
    g_autofree char *centre = g_strdup_printf("%d", rs_layout_slot(self->layout->kind, 255));
    rs_studio_select_role(self, way == RS_WAY_LAYOUT ? centre : "default");
}

void rs_studio_select_layout(RsStudio *self, const RsLayout *layout)
{
    self->layout = layout;
    rs_studio_select_way(self, RS_WAY_LAYOUT);
}

void rs_studio_select_tile(RsStudio *self, const char *tile)
{
    rs_text_set(&self->tile, tile);
    const cJSON *entry = rs_theme_part_get(self->document, rs_studio_art(self));
    rs_studio_show_sheet(self, entry ? rs_theme_sheet_of(self->document, entry) : self->sheet);
}

/* Selects `slot` in the way that its entry is drawn. */
static void select_slot(RsStudio *self, const RsMarker *marker, RsThemeSlot slot)
{
    self->marker = marker;
    self->slot = slot;
    gboolean is_amulet = g_strcmp0(slot.marker, "amulet") == 0;
    g_autoptr(RsRoom) old = NULL; /* widgets borrow it until they hear of the new one */
    if (!self->room->path && self->room->end_is_amulet != is_amulet) {
        old = self->room;
        self->room = rs_room_copy(old);
        self->room->end_is_amulet = is_amulet;
    }
    const cJSON *entry = rs_theme_slot_entry(self->document, slot);
    const RsLayout *layout = rs_theme_slot_layout(self->document, slot);
    gboolean by_roles = entry ? cJSON_HasObjectItem(entry, "roles")
                              : marker == &self->markers->markers[RS_WALL] && !slot.face;
    if (layout)
        rs_studio_select_layout(self, layout);
    else
        rs_studio_select_way(self, by_roles ? RS_WAY_ROLES : RS_WAY_TILE);
}

void rs_studio_select_marker(RsStudio *self, int marker)
{
    const RsMarker *chosen = &self->markers->markers[marker];
    self->view = RS_STUDIO_SLOT;
    self->cell = NO_CELL;
    select_slot(self, chosen, (RsThemeSlot){chosen->name});
}

void rs_studio_select_face(RsStudio *self, gboolean face)
{
    self->cell = NO_CELL;
    select_slot(self, self->marker, (RsThemeSlot){self->marker->name, .face = face});
}

void rs_studio_select_amulet(RsStudio *self, gboolean amulet)
{
    const RsMarker *end = &self->markers->markers[RS_END];
    select_slot(self, end, (RsThemeSlot){amulet ? "amulet" : end->name});
}

void rs_studio_select_rule(RsStudio *self, int rule)
{
    self->view = RS_STUDIO_SLOT;
    self->cell = NO_CELL;
    select_slot(self, NULL, (RsThemeSlot){.rule = MAX(rule, 0)});
}

/* A room below the library's folder may have markers that the studio does not know. */
static const RsMarker *find_marker(RsStudio *self, const char *name)
{
    int place = rs_markers_by_name(self->markers, name);
    if (place < 0) {
        self->refusal = g_strdup_printf("the marker “%s” belongs to another marker set; open that "
                                        "room’s folder as the library to give it tiles",
                                        name);
        rs_studio_changed(self);
    }
    return place < 0 ? NULL : &self->markers->markers[place];
}

void rs_studio_select_cell(RsStudio *self, const RsFinished *finished, RsPoint cell)
{
    const RsRoom *room = finished->room;
    if (rs_room_behaviour(room, cell.x, cell.y) == RS_OUTSIDE)
        return;
    self->cell = cell;
    if (self->view == RS_STUDIO_TEACH) {
        rs_studio_changed(self);
        return;
    }
    const RsMarker *marker =
        find_marker(self, room->markers->markers[rs_room_get(room, cell.x, cell.y)].name);
    if (!marker)
        return;
    RsCellRole role = rs_role_at(finished, cell);
    gboolean is_own = g_strcmp0(role.entry, marker->name) == 0, face = is_own && role.face;
    self->view = RS_STUDIO_SLOT;
    if (self->marker != marker || self->slot.face != face)
        select_slot(self, marker, (RsThemeSlot){marker->name, .face = face});
    g_auto(GStrv) roles = rs_roles_for(role.family, role.situation);
    if (self->slot.way == RS_WAY_ROLES && role.family == rs_studio_family(self))
        rs_studio_select_role(self, roles[0]);
    else if (self->slot.way == RS_WAY_LAYOUT && is_own && role.slot)
        rs_studio_select_role(self, role.slot);
    else
        rs_studio_changed(self);
}

void rs_studio_select_rule_at(RsStudio *self, const RsFinished *finished, RsPoint cell)
{
    g_autoptr(GArray) verdicts = rs_finished_explain(finished, cell.x, cell.y);
    int found = -1;
    RS_ARRAY_EACH (const RsVerdict, verdict, verdicts) {
        for (int rule = 0; verdict->tile && rule < rs_theme_rule_count(self->document); rule++) {
            const cJSON *entry = rs_theme_rule_get(self->document, rule);
            const char *name = rs_theme_json_text(entry, "name");
            g_autofree char *source = g_strdup_printf(
                "%s \"%s\"", rs_theme_rule_is_stamp(self->document, rule) ? "stamp" : "rule",
                name ? name : verdict->tile->name);
            if (g_str_equal(source, verdict->source) &&
                (name || g_strcmp0(rs_theme_json_text(entry, "tile"), verdict->tile->name) == 0))
                found = rule;
        }
    }
    if (found >= 0)
        rs_studio_select_rule(self, found);
}

void rs_studio_select_fallback(RsStudio *self, const RsFallback *fallback)
{
    const RsMarker *marker = find_marker(self, fallback->marker);
    if (!marker)
        return;
    select_slot(self, marker, (RsThemeSlot){marker->name, .face = fallback->face});
    if (fallback->role && self->slot.way != RS_WAY_LAYOUT) {
        self->slot.way = RS_WAY_ROLES;
        rs_studio_select_role(self, fallback->role);
    }
}

void rs_studio_set_document(RsStudio *self, RsThemeDocument *document)
{
    g_clear_object(&self->document);
    self->document = document;
    rs_theme_teaching_clear(self->teaching);
    g_clear_pointer(&self->image_path, g_free);
    g_clear_pointer(&self->image, rs_image_free);
    rs_studio_select_marker(self, RS_WALL);
}

/* "cave_tiles.png" gives "Cave tiles". */
static char *name_after(const char *path)
{
    g_autofree char *stem = rs_file_stem(path);
    char *name = g_strdelimit(g_filename_display_name(stem), "_-", ' ');
    *name = g_ascii_toupper(*name);
    return name;
}

/* The first layout whose block is the whole sheet, or NULL. */
static const RsLayout *find_whole_layout(RsStudio *self)
{
    RsPoint count =
        rs_sheet_grid_count(rs_theme_sheet_grid(self->document, self->sheet), self->image);
    for (const RsLayout *layout = rs_layouts(); layout->name; layout++)
        if (layout->columns == count.x && layout->rows == count.y)
            return layout;
    return NULL;
}

gboolean rs_studio_start(RsStudio *self, const char *path, const char *root, GError **error)
{
    g_autofree char *name = name_after(path);
    g_autoptr(RsThemeDocument) document = rs_theme_document_new(name, root);
    g_autofree char *sheet = rs_theme_sheet_add(document, path, error);
    if (!sheet)
        return FALSE;
    rs_json_document_forget(&document->parent);
    rs_studio_set_document(self, g_steal_pointer(&document));
    const RsLayout *layout = self->image ? find_whole_layout(self) : NULL;
    if (layout)
        rs_studio_select_layout(self, layout);
    return TRUE;
}

void rs_studio_reload(RsStudio *self, const RsMarkers *markers)
{
    int marker = self->marker ? rs_markers_by_name(markers, self->marker->name) : -1;
    gboolean is_gone = self->marker && marker < 0;
    rs_markers_unref(self->markers);
    self->markers = rs_markers_ref(markers);
    self->marker = self->marker ? &markers->markers[is_gone ? RS_WALL : marker] : NULL;
    self->slot.marker = self->marker ? self->marker->name : NULL;
    if (self->document) {
        g_clear_pointer(&self->image_path, g_free);
        rs_theme_document_compile(self->document);
    }
    if (!self->room->path && !rs_markers_equal(self->room->markers, markers))
        rs_studio_show_room(self, NULL, NULL);
    if (is_gone)
        rs_studio_select_marker(self, RS_WALL);
    else if (self->document)
        rs_studio_changed(self);
}

RsRoleFamily rs_studio_family(RsStudio *self)
{
    if (!self->marker || self->slot.face)
        return RS_ROLES_EDGE;
    const char *like = rs_theme_json_text(rs_theme_slot_entry(self->document, self->slot), "like");
    int behaviour = like ? rs_markers_by_name(self->markers, like) : self->marker->behaves_as;
    return behaviour == RS_WALL   ? RS_ROLES_WALL
           : behaviour == RS_DOOR ? RS_ROLES_DOOR
                                  : RS_ROLES_EDGE;
}

RsThemePart rs_studio_entry(RsStudio *self)
{
    if (self->marker)
        return (RsThemePart){RS_PART_MARKER, {self->slot.marker}};
    if (rs_theme_rule_count(self->document) == 0)
        return (RsThemePart){0};
    gboolean is_stamp = rs_theme_rule_is_stamp(self->document, self->slot.rule);
    return (RsThemePart){is_stamp ? RS_PART_STAMP : RS_PART_RULE, self->slot};
}

RsThemePart rs_studio_art(RsStudio *self)
{
    if (self->tile && rs_theme_document_entry(self->document, "tiles", self->tile))
        return (RsThemePart){RS_PART_TILE, .name = self->tile};
    return (RsThemePart){rs_theme_slot_layout(self->document, self->slot) ? RS_PART_BLOCK : 0,
                         self->slot};
}

RsThemePart rs_studio_theme(RsStudio *self)
{
    return (RsThemePart){RS_PART_THEME};
}

RsThemePart rs_studio_kind(RsStudio *self)
{
    return (RsThemePart){self->kind ? RS_PART_KIND : 0, .name = self->kind};
}

void rs_studio_set_field(RsStudio *self, RsThemePart part, const RsThemeField *field,
                         const char *text)
{
    g_autoptr(GError) error = NULL;
    if (!rs_theme_field_set(self->document, self->markers, part, field, text, &error))
        rs_text_set(&self->refusal, rs_error_cause(error));
    self->shows_colliders |= g_str_has_prefix(field->key, "collider");
    rs_studio_changed(self);
}

GArray *rs_studio_picked_cells(RsStudio *self)
{
    GArray *picked = g_array_new(FALSE, FALSE, sizeof(RsRect));
    RS_ARRAY_EACH (const RsCorrection, correction, self->teaching->corrections)
        if (self->view == RS_STUDIO_TEACH && correction->kind == RS_CORRECTION_TILE &&
            g_strcmp0(correction->sheet, self->sheet) == 0)
            g_array_append_val(picked, correction->cells);
    g_autoptr(GPtrArray) sources = list_sources(self);
    gboolean has_slot = self->view == RS_STUDIO_SLOT || self->view == RS_STUDIO_REVIEW;
    for (guint i = 0; has_slot && i < sources->len; i++) {
        RsRect cells = rs_theme_sheet_cells_of(sources->pdata[i]);
        const cJSON *frames = cJSON_GetObjectItem(sources->pdata[i], "frames");
        RsPoint inner = rs_theme_json_pair(sources->pdata[i], "inner", (RsPoint){-1, -1});
        if (rs_rect_is_empty(cells) ||
            g_strcmp0(rs_theme_sheet_of(self->document, sources->pdata[i]), self->sheet) != 0)
            continue;
        g_array_append_val(picked, cells);
        for (const cJSON *at = cJSON_GetArrayItem(frames, 1); at; at = at->next) {
            RsRect frame = {(int)cJSON_GetNumberValue(cJSON_GetArrayItem(at, 0)),
                            (int)cJSON_GetNumberValue(cJSON_GetArrayItem(at, 1)), cells.width,
                            cells.height};
            g_array_append_val(picked, frame);
        }
        for (const cJSON *block =
                 cJSON_GetArrayItem(cJSON_GetObjectItem(sources->pdata[i], "variants"), 0);
             block; block = block->next) {
            RsPoint at = rs_theme_json_pair(block, "at", (RsPoint){cells.x, cells.y});
            const char *sheet = rs_theme_json_text(block, "sheet");
            if (!sheet || g_str_equal(sheet, self->sheet))
                g_array_append_vals(picked, &(RsRect){at.x, at.y, cells.width, cells.height}, 1);
        }
        if (inner.x >= 0)
            g_array_append_vals(picked, &(RsRect){inner.x, inner.y, 2, 2}, 1);
    }
    return picked;
}

gboolean rs_studio_has_tile(RsStudio *self, int marker)
{
    const cJSON *entry =
        rs_theme_document_entry(self->document, "markers", self->markers->markers[marker].name);
    const char *tile = rs_theme_json_text(entry, "tile");
    return cJSON_HasObjectItem(entry, "layout") || cJSON_HasObjectItem(entry, "wang") ||
           cJSON_GetArraySize(cJSON_GetObjectItem(entry, "roles")) > 0 ||
           (cJSON_HasObjectItem(entry, "tile") && g_strcmp0(tile, "none") != 0);
}

gboolean rs_studio_is_missing(RsStudio *self, int marker)
{
    return !rs_studio_has_tile(self, marker) &&
           !rs_studio_has_tile(self, self->markers->behaves_as[marker]);
}

char *rs_studio_list_unthemed(const RsFinished *finished)
{
    const RsMarkers *markers = finished->room->markers;
    GString *names = g_string_new(NULL);
    for (int marker = RS_BUILT_IN_MARKERS; marker < markers->count; marker++)
        if (!rs_finished_shows_marker(finished, marker))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   markers->markers[marker].name);
    return g_string_free(names, names->len == 0);
}

#include "session/theme/sheet_replacement.h"

#include "authoring/sheet_guess.h"
#include "base/error.h"
#include "io/png_read.h"
#include "session/theme/sheet_use.h"
#include "session/theme/theme_json.h"
#include "session/theme/theme_sheet.h"

static const char *const sections[] = {"tiles", "markers", "rules", "stamps", "overlays"};

/* Where the block's cells went, if most of those that were found moved together. */
static RsPoint common_shift(const RsSheetMatch *match, const RsUsedBlock *block)
{
    RsPoint best = {0, 0};
    int most = 0;
    RS_ARRAY_EACH (const RsUsedCell, voter, block->cells) {
        int look = rs_sheet_match_look(&match->before, voter->source), count = 0;
        RsPoint found;
        if (look == match->blank || !rs_sheet_match_find(match, look, voter->source, &found))
            continue;
        RsPoint shift = rs_point_subtract(found, voter->source);
        RS_ARRAY_EACH (const RsUsedCell, cell, block->cells)
            count += rs_sheet_match_look(&match->before, cell->source) ==
                     rs_sheet_match_look(&match->after, (RsPoint){cell->source.x + shift.x,
                                                                  cell->source.y + shift.y});
        if (count > most) {
            most = count;
            best = shift;
        }
    }
    return best;
}

/* The new place of an old cell. One that is not found is asked about, once. */
static RsPoint locate(RsSheetReplacement *self, RsPoint cell, RsPoint shift, const char *user)
{
    const RsSheetMatch *match = self->match;
    RsPoint near = {cell.x + shift.x, cell.y + shift.y}, found;
    gboolean first =
        g_hash_table_add(self->seen, GINT_TO_POINTER(cell.y * match->before.count.x + cell.x));
    if (rs_sheet_match_find(match, rs_sheet_match_look(&match->before, cell), near, &found)) {
        self->found += first;
        return found;
    }
    RS_ARRAY_EACH (const RsChangedTile, tile, self->changed)
        if (tile->before.x == cell.x && tile->before.y == cell.y)
            return tile->after;
    RsChangedTile tile = {g_strdup(user), cell, rs_sheet_match_suggest(match, cell, near)};
    g_array_append_val(self->changed, tile);
    return tile.after;
}

static void move_blocks(RsSheetReplacement *self, cJSON *entry, const cJSON *owner,
                        const char *user)
{
    g_autoptr(GArray) blocks = rs_sheet_use_read(entry, owner);
    RS_ARRAY_EACH (RsUsedBlock, block, blocks) {
        RsPoint shift = common_shift(self->match, block);
        RS_ARRAY_EACH (RsUsedCell, cell, block->cells)
            cell->source = locate(self, cell->source, shift, user);
    }
    gboolean pinned =
        cJSON_HasObjectItem(owner, "inner") &&
        (cJSON_HasObjectItem(owner, "variants") || cJSON_HasObjectItem(owner, "frames"));
    rs_sheet_use_write(entry, blocks, &self->match->after, pinned);
}

/* A rectangle that was repainted goes where the cell of its top left does. */
static void move_rect(RsSheetReplacement *self, cJSON *entry, const char *user)
{
    const RsSheetMatch *match = self->match;
    int n[4];
    for (int i = 0; i < 4; i++)
        n[i] = cJSON_GetArrayItem(cJSON_GetObjectItem(entry, "rect"), i)->valueint;
    RsPoint at;
    if (rs_sheet_match_find_pixels(match, (RsRect){n[0], n[1], n[2], n[3]}, &at)) {
        self->found++;
    } else {
        RsSheetGrid grid = match->before.grid;
        int column = (n[0] - grid.margin) / (grid.tile_width + grid.spacing);
        int row = (n[1] - grid.margin - grid.extra_top) / (grid.tile_height + grid.spacing);
        RsPoint cell = {CLAMP(column, 0, match->before.count.x - 1),
                        CLAMP(row, 0, match->before.count.y - 1)};
        RsPoint moved = locate(self, cell, (RsPoint){0, 0}, user);
        RsRect from = rs_sheet_grid_area(grid, (RsRect){cell.x, cell.y, 1, 1});
        RsRect to = rs_sheet_grid_area(match->after.grid, (RsRect){moved.x, moved.y, 1, 1});
        at = (RsPoint){MAX(n[0] + to.x - from.x, 0), MAX(n[1] + to.y - from.y, 0)};
    }
    rs_json_set(entry, "rect", cJSON_CreateIntArray((int[]){at.x, at.y, n[2], n[3]}, 4));
}

static gboolean is_on_sheet(const RsSheetReplacement *self, const cJSON *entry)
{
    return g_strcmp0(rs_theme_sheet_of(self->document, entry), self->sheet) == 0;
}

static void move_drawing(RsSheetReplacement *self, cJSON *entry, const char *user)
{
    if (!rs_theme_json_text(entry, "layout"))
        return;
    const cJSON *variants = cJSON_GetObjectItem(entry, "variants");
    for (cJSON *variant = variants ? variants->child : NULL; variant; variant = variant->next)
        if (is_on_sheet(self, cJSON_HasObjectItem(variant, "sheet") ? variant : entry))
            move_blocks(self, variant, entry, user);
    if (is_on_sheet(self, entry))
        move_blocks(self, entry, entry, user);
}

/* A copy of an entry of `section`, with its places on the new sheet. */
static cJSON *move_entry(RsSheetReplacement *self, const char *section, const cJSON *counting)
{
    cJSON *entry = cJSON_Duplicate(counting, TRUE);
    const char *user = counting->string ? counting->string : rs_theme_json_text(counting, "name");
    user = user ? user : section;
    if (!g_str_equal(section, "tiles") && !g_str_equal(section, "overlays")) {
        move_drawing(self, entry, user);
        move_drawing(self, cJSON_GetObjectItem(entry, "face"), user);
    } else if (is_on_sheet(self, entry) && cJSON_HasObjectItem(entry, "rect")) {
        move_rect(self, entry, user);
    } else if (is_on_sheet(self, entry)) {
        move_blocks(self, entry, entry, user);
    }
    return entry;
}

/* Puts `entry`, which it takes, where `json` says what `counting` does, or else adds it. */
static gboolean store(cJSON *json, const char *section, const cJSON *counting, cJSON *entry)
{
    if (counting->string) {
        cJSON *entries = rs_theme_json_object(json, section);
        if (!cJSON_GetObjectItemCaseSensitive(entries, counting->string))
            return cJSON_AddItemToObject(entries, counting->string, entry);
        return cJSON_ReplaceItemInObjectCaseSensitive(entries, counting->string, entry);
    }
    cJSON *list = cJSON_GetObjectItem(json, section);
    list = list ? list : cJSON_AddArrayToObject(json, section);
    for (cJSON *own = list->child; own; own = own->next)
        if (cJSON_Compare(own, counting, TRUE))
            return cJSON_ReplaceItemViaPointer(list, own, entry);
    return cJSON_AddItemToArray(list, entry) && rs_theme_json_text(entry, "name");
}

/* The document's JSON as it would be; NULL when it cannot say what is needed. */
static cJSON *move_all(RsSheetReplacement *self)
{
    g_autoptr(cJSON) json = cJSON_Duplicate(self->document->parent.json, TRUE);
    gboolean sound = TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        const cJSON *entries = cJSON_GetObjectItem(self->document->view, sections[i]);
        for (const cJSON *counting = entries ? entries->child : NULL; counting;
             counting = counting->next) {
            g_autoptr(cJSON) entry = move_entry(self, sections[i], counting);
            if (!cJSON_Compare(entry, counting, TRUE))
                sound &= store(json, sections[i], counting, g_steal_pointer(&entry));
        }
    }
    return sound ? g_steal_pointer(&json) : NULL;
}

static void clear_changed(RsChangedTile *tile)
{
    g_free(tile->user);
}

RsSheetReplacement *rs_sheet_replacement_plan(RsThemeDocument *document, const char *sheet,
                                              const char *path, GError **error)
{
    g_autoptr(RsImage) before = rs_theme_sheet_load(document, sheet, error);
    g_autoptr(RsImage) after = before ? rs_png_load(path, error) : NULL;
    if (!after)
        return NULL;
    rs_theme_document_compile(document);
    if (document->error) {
        g_propagate_error(error, g_error_copy(document->error));
        return NULL;
    }
    g_autoptr(RsSheetReplacement) self = g_new(RsSheetReplacement, 1);
    *self = (RsSheetReplacement){g_object_ref(document), g_strdup(sheet), g_strdup(path),
                                 .seen = g_hash_table_new(NULL, NULL),
                                 .changed = RS_ARRAY_NEW(RsChangedTile, clear_changed)};
    self->has_key = rs_sheet_key_guess(after, &self->key) == RS_KEY_LIKELY ||
                    rs_theme_sheet_key(document, sheet, &self->key);
    if (self->has_key)
        rs_image_clear_colour(after, self->key);
    RsSheetGrid grid = rs_theme_sheet_grid(document, sheet);
    self->match = rs_sheet_match_new(g_steal_pointer(&before), grid, g_steal_pointer(&after));
    RsPoint old_count = self->match->before.count, count = self->match->after.count;
    if (count.x * count.y == 0 || old_count.x * old_count.y == 0) {
        rs_error_at(error, path, 0, 0, "both sheets must hold a tile of %dx%d pixels",
                    grid.tile_width, grid.tile_height);
        return NULL;
    }
    cJSON_Delete(move_all(self));
    return g_steal_pointer(&self);
}

void rs_sheet_replacement_free(RsSheetReplacement *replacement)
{
    if (!replacement)
        return;
    g_object_unref(replacement->document);
    g_free(replacement->sheet);
    g_free(replacement->path);
    rs_sheet_match_free(replacement->match);
    g_hash_table_unref(replacement->seen);
    g_array_unref(replacement->changed);
    g_free(replacement);
}

gboolean rs_sheet_replacement_apply(RsSheetReplacement *replacement, GError **error)
{
    RsThemeDocument *document = replacement->document;
    cJSON *json = move_all(replacement);
    if (!json)
        return rs_error_at(error, RS_DOCUMENT(document)->path, 0, 0,
                           "an inherited rule that lies on this sheet has no name; give it one in "
                           "the theme that this one extends");
    cJSON_Delete(document->parent.json);
    document->parent.json = json;
    rs_theme_sheet_set_picture(document, replacement->sheet, replacement->path,
                               replacement->match->after.grid,
                               replacement->has_key ? &replacement->key : NULL);
    rs_theme_document_commit(document);
    return TRUE;
}

/* Cuts a stock layout's block into tiles. */
#include "theme/compiler.h"

#include "io/png_read.h"

void rs_slots_clear(RsSlots *slots)
{
    for (int slot = 0; slot < 256; slot++)
        g_clear_pointer(&slots->variants[slot], g_array_unref);
}

gboolean rs_compiler_add_slot(RsCompiler *compiler, const RsStep *step, RsSlots *slots, int slot,
                              int number, double weight, const GPtrArray *pictures,
                              const RsFrames *frames)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "%s.%d", step->name, slot);
    if (number > 1)
        g_string_append_printf(name, ".%d", number);
    if (g_hash_table_contains(compiler->program->tiles_by_name, name->str))
        return rs_json_fail(frames->place, compiler->error,
                            "this makes a tile \"%s\", and there is one already; rename one",
                            name->str);
    RsFrames placed = *frames;
    if (slots->kind == RS_LAYOUT_CORNERS) {
        placed.offset.x -= compiler->theme->tile_width / 2;
        placed.offset.y -= compiler->theme->tile_height / 2;
    }
    RsWeighted variant = {rs_compiler_add_tile(compiler, name->str, pictures, &placed), weight};
    if (variant.art < 0)
        return FALSE;
    RsTile *tile = &g_array_index(compiler->tiles, RsTile, variant.art - 1);
    tile->generated = tile->used = TRUE;
    if (!slots->variants[slot])
        slots->variants[slot] = g_array_new(FALSE, FALSE, sizeof(RsWeighted));
    g_array_append_val(slots->variants[slot], variant);
    return TRUE;
}

void rs_compiler_apply_slots(RsCompiler *compiler, RsStep *step, const RsSlots *slots)
{
    const RsChoice *choices[256] = {NULL};
    for (int slot = 0; slot < 256; slot++) {
        const GArray *variants = slots->variants[slot];
        g_autofree char *label = variants ? g_strdup_printf("slot %d", slot) : NULL;
        if (variants)
            choices[slot] = rs_compiler_new_choice(compiler, label, (RsWeighted *)variants->data,
                                                   (int)variants->len);
    }
    step->by = slots->kind == RS_LAYOUT_CORNERS ? RS_BY_CORNERS : RS_BY_JOINS;
    for (int mask = 0; mask < 256; mask++) {
        int wanted = rs_layout_slot(slots->kind, mask), best = wanted;
        for (int slot = 0; !choices[wanted] && slot < 256; slot++)
            if (choices[slot] && (!choices[best] || rs_layout_distance(slot, wanted) <
                                                        rs_layout_distance(best, wanted)))
                best = slot;
        step->choices[mask] = choices[best];
    }
}

const RsLayout *rs_compiler_layout(RsCompiler *compiler, const RsMerged *drawing)
{
    RsJson value = rs_merged_get(drawing, "layout");
    const char *name = "";
    if (!rs_json_read_string(value, &name, compiler->error))
        return NULL;
    const RsLayout *found = rs_layout_find(name);
    if (!found) {
        g_autoptr(GStrvBuilder) names = g_strv_builder_new();
        for (const RsLayout *layout = rs_layouts(); layout->name; layout++)
            g_strv_builder_add(names, layout->name);
        g_auto(GStrv) known = g_strv_builder_end(names);
        rs_json_fail_unknown(value, "layout", name, (const char *const *)known, compiler->error);
    }
    return found;
}

/* One copy of the layout on a sheet. */
typedef struct {
    const RsLayout *layout;
    const RsSheet *sheet;
    RsFrames frames;
    int first_row; /* of the layout, in a block that holds two */
    gboolean has_inner;
    RsPoint inner; /* from the block's corner */
} Block;

static RsImage *build_from_quarters(const Block *block, RsPoint at, int slot)
{
    RsPoint tile = block->sheet->tile, half = {tile.x / 2, tile.y / 2};
    RsImage *picture = rs_image_new(tile.x, tile.y);
    for (int qy = 0; qy < 2; qy++) {
        for (int qx = 0; qx < 2; qx++) {
            RsPoint from =
                block->layout->quarter(slot, qx, qy, block->has_inner ? &block->inner : NULL);
            RsRect cell =
                rs_sheet_cell(block->sheet, (2 * at.x + from.x) / 2, (2 * at.y + from.y) / 2);
            RsRect quarter = {cell.x + qx * half.x, cell.y + qy * half.y,
                              qx ? tile.x - half.x : half.x, qy ? tile.y - half.y : half.y};
            rs_image_copy(picture, qx * half.x, qy * half.y, block->sheet->image, quarter);
        }
    }
    return picture;
}

static RsImage *cut_slot(const Block *block, RsPoint at, int slot)
{
    const RsLayout *layout = block->layout;
    at.y += block->first_row;
    if (layout->quarter)
        return build_from_quarters(block, at, slot);
    int cell = 0;
    while (layout->masks[cell] != slot)
        cell++;
    return rs_sheet_cut(
        block->sheet, (RsRect){at.x + cell % layout->columns, at.y + cell / layout->columns, 1, 1});
}

static gboolean check_block(RsCompiler *compiler, const Block *block)
{
    for (int i = 0; i < block->frames.count; i++) {
        RsPoint at = block->frames.at[i];
        RsRect cells = {at.x, at.y + block->first_row, block->layout->columns, block->layout->rows};
        RsRect inner = {at.x + block->inner.x, at.y + block->inner.y, 2, 2};
        if (block->has_inner && (inner.x < 0 || inner.y < 0))
            return rs_json_fail(block->frames.place, compiler->error,
                                "the inner corners, which keep their distance from the block, "
                                "would lie off the sheet");
        if (!rs_compiler_check_on_sheet(compiler, block->sheet, cells, block->frames.place) ||
            (block->has_inner &&
             !rs_compiler_check_on_sheet(compiler, block->sheet, inner, block->frames.place)))
            return FALSE;
    }
    return TRUE;
}

static gboolean cut_block(RsCompiler *compiler, const RsStep *step, const Block *given, int number,
                          double weight, RsSlots *slots)
{
    RsSheet sheet = *given->sheet;
    sheet.moved = given->frames.moved;
    Block own = *given;
    own.sheet = &sheet;
    const Block *block = &own;
    if (!check_block(compiler, block))
        return FALSE;
    /* A dual grid draws nothing where none of the four cells is its own. */
    for (int slot = slots->kind == RS_LAYOUT_CORNERS; slot < 256; slot++) {
        if (rs_layout_slot(slots->kind, slot) != slot)
            continue;
        g_autoptr(GPtrArray) pictures =
            g_ptr_array_new_with_free_func((GDestroyNotify)rs_image_free);
        for (int i = 0; i < block->frames.count; i++)
            g_ptr_array_add(pictures, cut_slot(block, block->frames.at[i], slot));
        if ((number == 1 || !rs_image_is_blank(pictures->pdata[0])) &&
            !rs_compiler_add_slot(compiler, step, slots, slot, number, weight, pictures,
                                  &block->frames))
            return FALSE;
    }
    return TRUE;
}

static gboolean cut_variants(RsCompiler *compiler, const RsPendingStep *pending, const Block *first,
                             RsSlots *slots)
{
    static const char *const keys[] = {"sheet",    "at",     "frames", "moved",
                                       "duration", "weight", NULL};
    RsJson variants = rs_merged_get(&pending->source, "variants");
    if (!rs_json_check_list(variants, compiler->error))
        return FALSE;
    int number = 1;
    RS_JSON_EACH (variant, variants) {
        Block block = *first;
        RsMerged alone = rs_merged_of(variant);
        RsJson sheet = rs_json_get(variant, "sheet");
        double weight = 1;
        if (!rs_json_check_object(variant, keys, compiler->error) ||
            !rs_compiler_read_frames(compiler, &alone, &block.frames) ||
            !rs_json_read_number(rs_json_get(variant, "weight"), 0, RS_WEIGHT_MAX, &weight,
                                 compiler->error) ||
            (sheet.node && !(block.sheet = rs_compiler_sheet(compiler, sheet, variant))))
            return FALSE;
        block.frames.offset = first->frames.offset;
        if (!cut_block(compiler, pending->step, &block, ++number, weight, slots))
            return FALSE;
    }
    return TRUE;
}

gboolean rs_compiler_read_layout(RsCompiler *compiler, RsPendingStep *pending)
{
    const RsMerged *source = &pending->source;
    RsJson inner = rs_merged_get(source, "inner");
    Block block = {.layout = rs_compiler_layout(compiler, source), .has_inner = inner.node != NULL};

    if (!block.layout || !rs_compiler_read_frames(compiler, source, &block.frames) ||
        !(block.sheet =
              rs_compiler_sheet(compiler, rs_merged_get(source, "sheet"), block.frames.place)) ||
        !rs_compiler_read_point(compiler, inner, 0, RS_PNG_MAX_SIDE, &block.inner))
        return FALSE;
    if (block.has_inner && block.layout != rs_layout_find("box-3x3"))
        return rs_json_fail(inner, compiler->error, "only box-3x3 takes \"inner\"; remove it");
    block.inner = rs_point_subtract(block.inner, block.frames.at[0]);
    if (pending->in_top_block) {
        block.first_row = block.layout->face_row;
        block.layout = rs_layout_find(block.layout->face);
    }
    g_auto(RsSlots) slots = {block.layout->kind};
    if (!cut_block(compiler, pending->step, &block, 1, 1, &slots) ||
        !cut_variants(compiler, pending, &block, &slots))
        return FALSE;
    rs_compiler_apply_slots(compiler, pending->step, &slots);
    return TRUE;
}

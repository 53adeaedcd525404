#include "editor/room/roll_art.h"

#include "editor/drawing.h"
#include "editor/texture.h"
#include "session/room/roll_edits.h"
#include "session/room/slot_edits.h"

#define SMALLEST_HATCHED_CELL 4
#define SMALLEST_NAMED_CELL 20

static const GdkRGBA violet = {0.75F, 0.5F, 1, 1}, red = {1, 0.2F, 0.25F, 1};
static const GdkRGBA blue = {0.26F, 0.6F, 1, 1}, pale_blue = {0.26F, 0.6F, 1, 0.2F};

/* The stripes go on from cell to cell. A `rim` of 0 fills it. */
static RsImage *hatch_new(const RsRoom *room, gunichar character, int width, int height, int rim)
{
    guint32 colours[RS_ROLL_MAX_COLOURS] = {0};
    int count = MAX(rs_roll_colours(room, character, colours), 2);
    int stripes = count == 2 ? 4 : count;
    RsImage *image = rs_image_new(width, height);
    RS_RECT_EACH (at, rs_image_bounds(image)) {
        int stripe = (at.x * height + at.y * width) * stripes / (width * height);
        if (!rim || !rs_rect_contains(rs_rect_grow(rs_image_bounds(image), -rim), at.x, at.y))
            rs_image_fill(image, (RsRect){at.x, at.y, 1, 1},
                          rs_pixel_from_colour(colours[stripe % count]));
    }
    return image;
}

GtkWidget *rs_roll_swatch_new(const RsRoom *room, gunichar character, int size)
{
    g_autoptr(RsImage) image = hatch_new(room, character, size, size, 0);
    GtkWidget *swatch = rs_texture_widget_new(image, rs_image_bounds(image), size);
    gtk_widget_add_css_class(swatch, "swatch");
    gtk_widget_set_overflow(swatch, GTK_OVERFLOW_HIDDEN);
    return swatch;
}

/* The character tells rolls with like colours apart. */
static GskRenderNode *cell_node_new(const RsRoom *room, RsViewport *view, gunichar character,
                                    gboolean rim_only)
{
    graphene_size_t cell = rs_viewport_area(view, (RsRect){0, 0, 1, 1}).size;
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(view));
    int rim = rim_only ? CLAMP((int)cell.width / 10, 1, 4) * scale : 0;
    g_autoptr(RsImage) image =
        hatch_new(room, character, (int)(cell.width * scale), (int)(cell.height * scale), rim);
    g_autoptr(GdkTexture) texture = rs_texture_new(image);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gtk_snapshot_append_texture(snapshot, texture, &(graphene_rect_t){.size = cell});
    char name[8] = "";
    g_unichar_to_utf8(character, name);
    if (!rim_only && MIN(cell.width, cell.height) >= SMALLEST_NAMED_CELL) {
        g_autoptr(PangoLayout) text = gtk_widget_create_pango_layout(GTK_WIDGET(view), name);
        int width = 0, height = 0;
        pango_layout_get_pixel_size(text, &width, &height);
        rs_drawing_fill(snapshot, GRAPHENE_RECT_INIT(0, 0, width + 4, height), 0,
                        (GdkRGBA){0, 0, 0, 0.6F});
        rs_drawing_text(snapshot, text, 2, 0, (GdkRGBA){1, 1, 1, 1});
    }
    return gtk_snapshot_free_to_node(snapshot);
}

static void draw_cells(const RsRoom *room, RsViewport *view, GtkSnapshot *snapshot,
                       gboolean rims_only)
{
    g_autoptr(GHashTable) nodes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)gsk_render_node_unref);
    RsRect visible = rs_viewport_visible(view);
    RS_ARRAY_EACH (const RsRolledCell, cell, room->rolled) {
        gpointer key = GUINT_TO_POINTER(cell->character);
        if (!rs_rect_contains(visible, cell->x, cell->y))
            continue;
        if (!g_hash_table_contains(nodes, key))
            g_hash_table_insert(nodes, key, cell_node_new(room, view, cell->character, rims_only));
        graphene_rect_t area = rs_viewport_area(view, (RsRect){cell->x, cell->y, 1, 1});
        gtk_snapshot_save(snapshot);
        gtk_snapshot_translate(snapshot, &area.origin);
        gtk_snapshot_append_node(snapshot, g_hash_table_lookup(nodes, key));
        gtk_snapshot_restore(snapshot);
    }
}

void rs_roll_art_draw(RsPainter *painter, RsViewport *view, GtkSnapshot *snapshot,
                      gboolean rims_only)
{
    const RsRoom *room = rs_room_document_room(painter->document);
    graphene_size_t cell = rs_viewport_area(view, (RsRect){0, 0, 1, 1}).size;
    if (room->rolled->len && MIN(cell.width, cell.height) >= SMALLEST_HATCHED_CELL)
        draw_cells(room, view, snapshot, rims_only);
    RS_ARRAY_EACH (const RsPartSlot, slot, room->slots) {
        if (slot == rs_painter_slot(painter))
            rs_viewport_draw_box(view, snapshot, slot->cells, &pale_blue, &blue);
        else
            rs_viewport_draw_box(view, snapshot, slot->cells, NULL, slot->fault ? &red : &violet);
        if (cell.width < SMALLEST_NAMED_CELL)
            continue;
        graphene_rect_t area = rs_viewport_area(view, slot->cells);
        g_autofree char *title = rs_slot_title(slot);
        rs_viewport_draw_tag(view, snapshot, area.origin.x + area.size.width / 2, area.origin.y - 6,
                             title);
    }
}

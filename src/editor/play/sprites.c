#include "editor/play/sprites.h"

#include "editor/kind_icon.h"
#include "editor/texture.h"
#include "editor/widget.h"
#include "io/png_read.h"

#define FOLDER RS_RESOURCES "sprites/"

struct RsSprites {
    RsTheme *theme;
    RsKinds *kinds;
    RsImage *sheet; /* one row of squares */
    GStrv names;
    GHashTable *images;   /* by look */
    GHashTable *textures; /* by size and look */
};

RsSpriteLook rs_look_of_key(const char *name, const RsLockName *key)
{
    static const struct {
        const char *word;
        guint32 colour;
    } colours[] = {{"gold", 0xffd95a},   {"red", 0xff6b6b},    {"blue", 0x74b4ff},
                   {"green", 0x9be86a},  {"purple", 0xd08cff}, {"orange", 0xffa64d},
                   {"yellow", 0xfff27a}, {"pink", 0xffa3c8}};
    gsize chosen = rs_hash_text(key->name) % G_N_ELEMENTS(colours);
    for (gsize i = 0; i < G_N_ELEMENTS(colours); i++)
        if (strstr(key->name, colours[i].word))
            chosen = i;
    return (RsSpriteLook){name, .tint = colours[chosen].colour};
}

RsSprites *rs_sprites_new(const RsTheme *theme, const RsKinds *kinds)
{
    g_autoptr(GBytes) sheet = g_resources_lookup_data(FOLDER "sprites.png", 0, NULL);
    g_autoptr(GBytes) names = g_resources_lookup_data(FOLDER "sprites.txt", 0, NULL);
    RsSprites *sprites = g_new0(RsSprites, 1);
    sprites->theme = rs_theme_ref(theme);
    sprites->kinds = rs_kinds_ref(kinds);
    sprites->sheet =
        rs_png_decode(g_bytes_get_data(sheet, NULL), g_bytes_get_size(sheet), "sprites.png", NULL);
    sprites->names = g_strsplit(g_bytes_get_data(names, NULL), "\n", -1);
    sprites->images =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_image_free);
    sprites->textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    return sprites;
}

void rs_sprites_free(RsSprites *sprites)
{
    rs_theme_unref(sprites->theme);
    rs_kinds_unref(sprites->kinds);
    rs_image_free(sprites->sheet);
    g_strfreev(sprites->names);
    g_hash_table_unref(sprites->images);
    g_hash_table_unref(sprites->textures);
    g_free(sprites);
}

static RsRect place_on_sheet(const RsSprites *sprites, const char *name)
{
    int side = sprites->sheet->height;
    for (int i = 0; *name && sprites->names[i]; i++)
        if (g_str_equal(sprites->names[i], name))
            return (RsRect){i * side, 0, side, side};
    return place_on_sheet(sprites, "unknown");
}

RsSpriteLook rs_sprites_look(const RsSprites *sprites, const RsThing *thing)
{
    const char *name = thing->kind->sprite;
    const RsKind *kind = thing->entity && thing->entity->object ? thing->entity->kind : NULL;
    if (thing->opens)
        return rs_look_of_key(name, thing->opens);
    if (thing->is_used && g_str_equal(name, "lever"))
        return (RsSpriteLook){"pulled-lever"};
    gboolean is_drawn = rs_theme_sprite(sprites->theme, name) ||
                        g_strv_contains((const char *const *)sprites->names, name);
    gboolean is_ancestors = kind && kind->icon && rs_kind_is(kind->parent, thing->kind->name) &&
                            g_strcmp0(kind->icon, kind->parent->icon) != 0;
    return kind && (!is_drawn || is_ancestors) ? (RsSpriteLook){kind->name, .is_kind = TRUE}
                                               : (RsSpriteLook){name};
}

static RsImage *scale_sprite(const RsSprites *sprites, const char *name, int width, int height)
{
    const RsTheme *theme = sprites->theme;
    int piece = rs_theme_sprite(theme, name);
    RsRect from = piece ? theme->pieces[piece - 1].rect : place_on_sheet(sprites, name);
    double scale = MIN((double)width / from.width, (double)height / from.height);
    return rs_texture_resample(piece ? theme->atlas : sprites->sheet, from,
                               MAX(1, (int)(from.width * scale)),
                               MAX(1, (int)(from.height * scale)));
}

/* As large as fits, standing in the middle of the bottom edge. */
static RsImage *make(const RsSprites *sprites, RsSpriteLook look, int width, int height)
{
    g_autoptr(RsImage) scaled =
        look.is_kind ? rs_kind_icon_image(sprites->kinds, look.name, MIN(width, height))
                     : scale_sprite(sprites, look.name, width, height);
    if (look.tint)
        rs_image_multiply(scaled, rs_pixel_from_colour(look.tint));
    RsImage *image = rs_image_new(width, height);
    rs_image_copy(image, (width - scaled->width) / 2, height - scaled->height, scaled,
                  rs_image_bounds(scaled));
    return image;
}

static char *key_of(RsSpriteLook look, int side)
{
    return g_strdup_printf("%d %d %x %s", side, look.is_kind, look.tint, look.name);
}

const RsImage *rs_sprites_get(RsSprites *sprites, RsSpriteLook look)
{
    g_autofree char *key = key_of(look, 0);
    RsImage *image = g_hash_table_lookup(sprites->images, key);
    if (!image) {
        image = make(sprites, look, sprites->theme->tile_width, sprites->theme->tile_height);
        g_hash_table_insert(sprites->images, g_steal_pointer(&key), image);
    }
    return image;
}

void rs_sprites_show_look(RsSprites *sprites, RsSpriteLook look, GtkImage *image)
{
    int side = gtk_image_get_pixel_size(image) * gtk_widget_get_scale_factor(GTK_WIDGET(image));
    g_autofree char *key = key_of(look, side);
    GdkPaintable *texture = g_hash_table_lookup(sprites->textures, key);
    if (!texture) {
        g_autoptr(RsImage) pixels = make(sprites, look, side, side);
        texture = GDK_PAINTABLE(rs_texture_new(pixels));
        g_hash_table_insert(sprites->textures, g_steal_pointer(&key), texture);
    }
    if (gtk_image_get_paintable(image) != texture)
        gtk_image_set_from_paintable(image, texture);
}

#include "editor/play/sprites.h"

#include "editor/texture.h"
#include "editor/widget.h"
#include "io/png_read.h"

#define FOLDER RS_RESOURCES "sprites/"

struct RsSprites {
    RsTheme *theme;
    RsImage *sheet; /* one row of squares */
    GStrv names;
    GHashTable *images;   /* by name */
    GHashTable *textures; /* by size and name */
};

RsSprites *rs_sprites_new(const RsTheme *theme)
{
    g_autoptr(GBytes) sheet = g_resources_lookup_data(FOLDER "sprites.png", 0, NULL);
    g_autoptr(GBytes) names = g_resources_lookup_data(FOLDER "sprites.txt", 0, NULL);
    RsSprites *sprites = g_new0(RsSprites, 1);
    sprites->theme = rs_theme_ref(theme);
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

/* The sprite as large as fits, standing in the middle of the bottom edge. */
static RsImage *make(const RsSprites *sprites, const char *name, int width, int height)
{
    const RsTheme *theme = sprites->theme;
    int piece = rs_theme_sprite(theme, name);
    RsRect from = piece ? theme->pieces[piece - 1].rect : place_on_sheet(sprites, name);
    double scale = MIN((double)width / from.width, (double)height / from.height);
    g_autoptr(RsImage) scaled =
        rs_texture_resample(piece ? theme->atlas : sprites->sheet, from,
                            MAX(1, (int)(from.width * scale)), MAX(1, (int)(from.height * scale)));
    RsImage *image = rs_image_new(width, height);
    rs_image_copy(image, (width - scaled->width) / 2, height - scaled->height, scaled,
                  rs_image_bounds(scaled));
    return image;
}

const RsImage *rs_sprites_get(RsSprites *sprites, const char *name)
{
    RsImage *image = g_hash_table_lookup(sprites->images, name);
    if (!image) {
        image = make(sprites, name, sprites->theme->tile_width, sprites->theme->tile_height);
        g_hash_table_insert(sprites->images, g_strdup(name), image);
    }
    return image;
}

void rs_sprites_show(RsSprites *sprites, const char *name, GtkImage *image)
{
    int side = gtk_image_get_pixel_size(image) * gtk_widget_get_scale_factor(GTK_WIDGET(image));
    g_autofree char *key = g_strdup_printf("%d %s", side, name);
    GdkPaintable *texture = g_hash_table_lookup(sprites->textures, key);
    if (!texture) {
        g_autoptr(RsImage) pixels = make(sprites, name, side, side);
        texture = GDK_PAINTABLE(rs_texture_new(pixels));
        g_hash_table_insert(sprites->textures, g_steal_pointer(&key), texture);
    }
    if (gtk_image_get_paintable(image) != texture)
        gtk_image_set_from_paintable(image, texture);
}

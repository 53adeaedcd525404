#include "render/png_renderer.h"

#include "io/png_write.h"

#define MOST_KEPT_BYTES (24 * 1024 * 1024)
/* A picture is flat when its colour changes at fewer than one pixel in this many. */
#define FLAT_RUN 8
/* Searching harder halves the file of a flat picture at no cost in time, unless it is huge. */
#define FLAT_LEVEL 6
#define QUICK_LEVEL 1
#define MOST_CELLS_AT_FLAT_LEVEL (256 * 256)

/* What lies on one cell, bottom first, without the empty layers. */
typedef struct {
    guint hash;
    int count;
    RsCell cells[RS_THEME_MAX_LAYERS];
} Key;

typedef struct {
    Key key;
    RsImage *image;
    int colour_count; /* -1 when a palette cannot hold them */
    int changes;      /* of colour, from pixel to pixel */
    RsPixel *colours;
    guint8 *places;               /* of each pixel in `colours` */
    guint8 *packed;               /* the pixels as the present picture stores them */
    guint in_palette, packed_for; /* the last picture for which each was done */
} Stack;

struct RsPngRenderer {
    const RsTheme *theme;
    RsPngWriter *writer;
    GHashTable *stacks;
    gsize kept_bytes;
    int jobs;

    /* The present picture. */
    guint picture;
    const RsFinished *finished;
    const RsCell *layers[RS_THEME_MAX_LAYERS];
    int layer_count;
    RsPalette palette;
    gint64 changes;
    int bits, scale;
    GPtrArray *row;    /* the Stack on each cell of one row */
    RsBuffer unscaled; /* that row's pixels, when the picture is enlarged */
};

static guint hash_key(gconstpointer key)
{
    return ((const Key *)key)->hash;
}

static gboolean same_key(gconstpointer first, gconstpointer second)
{
    const Key *a = first, *b = second;
    if (a->count != b->count)
        return FALSE;
    for (int i = 0; i < a->count; i++)
        if (a->cells[i] != b->cells[i])
            return FALSE;
    return TRUE;
}

static void free_stack(gpointer data)
{
    Stack *stack = data;
    rs_image_free(stack->image);
    g_free(stack->colours);
    g_free(stack->places);
    g_free(stack->packed);
    g_free(stack);
}

RsPngRenderer *rs_png_renderer_new(const RsTheme *theme)
{
    RsPngRenderer *renderer = g_new0(RsPngRenderer, 1);
    renderer->theme = theme;
    renderer->writer = rs_png_writer_new();
    renderer->stacks = g_hash_table_new_full(hash_key, same_key, free_stack, NULL);
    renderer->row = g_ptr_array_new();
    return renderer;
}

void rs_png_renderer_free(RsPngRenderer *renderer)
{
    rs_png_writer_free(renderer->writer);
    g_hash_table_unref(renderer->stacks);
    g_ptr_array_unref(renderer->row);
    rs_buffer_clear(&renderer->unscaled);
    g_free(renderer);
}

static Stack *add_stack(RsPngRenderer *renderer, const Key *key)
{
    const RsTheme *theme = renderer->theme;
    gsize area = (gsize)theme->tile_width * theme->tile_height;
    Stack *stack = g_new0(Stack, 1);
    stack->key = *key;
    stack->image = rs_image_new(theme->tile_width, theme->tile_height);
    for (int i = 0; i < key->count; i++)
        rs_render_cell(theme, key->cells[i], 0, stack->image, 0, 0);

    RsPalette own = {0};
    stack->places = g_malloc(area);
    stack->packed = g_malloc(area);
    gboolean fits = rs_palette_index(&own, stack->image->pixels, area, stack->places);
    stack->colour_count = fits ? own.count : -1;
    for (gsize i = 1; fits && i < area; i++)
        stack->changes += stack->places[i] != stack->places[i - 1];
    stack->colours = g_memdup2(own.colours, own.count * sizeof(RsPixel));
    renderer->kept_bytes += sizeof *stack + area * (sizeof(RsPixel) + 2);
    g_hash_table_add(renderer->stacks, stack);
    return stack;
}

/* Fills `renderer->row`. Stacks are only ever dropped here, between rows. */
static Stack **find_row(RsPngRenderer *renderer, int y)
{
    if (renderer->kept_bytes > MOST_KEPT_BYTES) {
        g_hash_table_remove_all(renderer->stacks);
        renderer->kept_bytes = 0;
    }
    int width = renderer->finished->width;
    Stack **row = (Stack **)renderer->row->pdata;
    Key key = {0};
    for (int x = 0; x < width; x++) {
        key.hash = key.count = 0;
        for (int i = 0; i < renderer->layer_count; i++) {
            RsCell cell = renderer->layers[i][y * width + x];
            key.cells[key.count] = cell;
            key.count += cell != 0;
        }
        for (int i = 0; i < key.count; i++)
            key.hash = key.hash * 65599 + key.cells[i];
        if (x > 0 && row[x - 1]->key.hash == key.hash && same_key(&row[x - 1]->key, &key))
            row[x] = row[x - 1];
        else if (!(row[x] = g_hash_table_lookup(renderer->stacks, &key)))
            row[x] = add_stack(renderer, &key);
    }
    return row;
}

/* FALSE when the picture has too many colours. */
static gboolean gather_palette(RsPngRenderer *renderer)
{
    renderer->palette = (RsPalette){0};
    renderer->changes = 0;
    guint8 places[RS_PALETTE_MAX];
    for (int y = 0; y < renderer->finished->height; y++) {
        Stack **row = find_row(renderer, y);
        for (int x = 0; x < renderer->finished->width; x++) {
            Stack *stack = row[x];
            renderer->changes += stack->changes;
            if (stack->in_palette == renderer->picture)
                continue;
            stack->in_palette = renderer->picture;
            if (stack->colour_count < 0 ||
                !rs_palette_index(&renderer->palette, stack->colours, stack->colour_count, places))
                return FALSE;
        }
    }
    return TRUE;
}

static const guint8 *packed_pixels(RsPngRenderer *renderer, Stack *stack)
{
    if (renderer->bits == 32)
        return (const guint8 *)stack->image->pixels;
    guint8 *packed = stack->packed;
    if (stack->packed_for == renderer->picture)
        return packed;
    stack->packed_for = renderer->picture;
    guint8 to_picture[RS_PALETTE_MAX];
    rs_palette_index(&renderer->palette, stack->colours, stack->colour_count, to_picture);
    const guint8 *places = stack->places;
    int area = stack->image->width * stack->image->height;
    if (renderer->bits == 8) {
        for (int i = 0; i < area; i++)
            packed[i] = to_picture[places[i]];
    } else {
        for (int i = 0; i < area / 2; i++)
            packed[i] = to_picture[places[2 * i]] << 4 | to_picture[places[2 * i + 1]];
    }
    return packed;
}

static inline void copy_rows(guint8 *to, gsize stride, const guint8 *from, gsize size, int count)
{
    for (int y = 0; y < count; y++)
        memcpy(to + y * stride, from + y * size, size);
}

static void fill_cell_row(int y, guint8 *rows, gsize stride, gpointer data)
{
    RsPngRenderer *renderer = data;
    int height = renderer->theme->tile_height;
    gsize size = renderer->theme->tile_width * renderer->bits / 8;
    Stack **row = find_row(renderer, y / height);
    for (int x = 0; x < renderer->finished->width; x++, rows += size) {
        const guint8 *pixels = packed_pixels(renderer, row[x]);
        /* With a constant size a row is one move, not a call. */
        if (size == 8)
            copy_rows(rows, stride, pixels, 8, height);
        else if (size == 16)
            copy_rows(rows, stride, pixels, 16, height);
        else
            copy_rows(rows, stride, pixels, size, height);
    }
}

/* Fills the `scale` rows that one row of sheet pixels becomes. */
static void fill_enlarged(int y, guint8 *rows, gsize stride, gpointer data)
{
    RsPngRenderer *renderer = data;
    int scale = renderer->scale, height = renderer->theme->tile_height;
    gsize depth = renderer->bits / 8;
    gsize size = renderer->finished->width * renderer->theme->tile_width * depth;
    guint8 *unscaled = (guint8 *)rs_buffer_reserve(&renderer->unscaled, size * height);
    if (y / scale % height == 0)
        fill_cell_row(y / scale, unscaled, size, renderer);
    const guint8 *from = unscaled + y / scale % height * size;
    for (gsize at = 0; at < size; at += depth) {
        if (depth == 1)
            memset(rows + at * scale, from[at], scale);
        for (int i = 0; depth > 1 && i < scale; i++)
            memcpy(rows + at * scale + i * depth, from + at, sizeof(RsPixel));
    }
    for (int i = 1; i < scale; i++)
        memcpy(rows + i * stride, rows, size * scale);
}

static gpointer fork_renderer(gconstpointer data)
{
    const RsPngRenderer *from = data;
    RsPngRenderer *fork = rs_png_renderer_new(from->theme), own = *fork;
    *fork = *from;
    fork->writer = own.writer;
    fork->stacks = own.stacks;
    fork->kept_bytes = 0;
    fork->row = own.row;
    fork->unscaled = own.unscaled;
    g_ptr_array_set_size(fork->row, from->finished->width);
    return fork;
}

void rs_png_renderer_set_jobs(RsPngRenderer *renderer, int jobs)
{
    renderer->jobs = jobs;
}

void rs_png_renderer_write(RsPngRenderer *renderer, const RsFinished *finished, guint64 layers,
                           int scale, RsBuffer *out)
{
    const RsTheme *theme = renderer->theme;
    renderer->picture++;
    renderer->finished = finished;
    renderer->scale = scale;
    renderer->layer_count = 0;
    for (int i = 0; i < theme->layer_count; i++)
        if (layers >> i & 1)
            renderer->layers[renderer->layer_count++] = finished->layers[i];
    g_ptr_array_set_size(renderer->row, finished->width);

    gboolean has_palette = gather_palette(renderer);
    gboolean few = renderer->palette.count <= 16 && theme->tile_width % 2 == 0 && scale == 1;
    renderer->bits = !has_palette ? 32 : few ? 4 : 8;
    gint64 cells = finished->width * finished->height;
    gboolean flat = has_palette && cells <= MOST_CELLS_AT_FLAT_LEVEL &&
                    renderer->changes * FLAT_RUN < cells * theme->tile_width * theme->tile_height;
    RsPngSource source = {
        .width = finished->width * theme->tile_width * scale,
        .height = finished->height * theme->tile_height * scale,
        .palette = has_palette ? &renderer->palette : NULL,
        .bits = renderer->bits,
        .strip_height = scale == 1 ? theme->tile_height : scale,
        .fill = scale == 1 ? fill_cell_row : fill_enlarged,
        .data = renderer,
        .level = flat ? FLAT_LEVEL : QUICK_LEVEL,
        .smooth = !has_palette,
        .fork = fork_renderer,
        .free_fork = (GDestroyNotify)rs_png_renderer_free,
        .fork_height = theme->tile_height * scale,
        .jobs = renderer->jobs,
    };
    rs_png_write(renderer->writer, &source, out);
}

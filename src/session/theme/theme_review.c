#include "session/theme/theme_review.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "io/text.h"
#include "render/render.h"
#include "resolve/role.h"
#include "roll/roll.h"
#include "session/library/room_item.h"

#define MOST_PICTURES 200

typedef struct {
    gboolean is_read;
    GArray *fallbacks; /* or NULL */
    RsRoomChange change;
} Finding;

typedef struct {
    RsThemeReview *review;
    const char *best_roles[RS_ROLES_DOOR + 1][256];
    Finding *findings; /* for each room */
} Run;

static void clear_fallback(gpointer fallback)
{
    g_clear_pointer(&((RsFallback *)fallback)->picture, rs_image_free);
}

RsThemeReview *rs_theme_review_new(const RsLibrary *library, const RsRoomSource *source,
                                   const RsTheme *theme, const RsTheme *other)
{
    RsThemeReview *review = g_new(RsThemeReview, 1);
    *review = (RsThemeReview){
        .theme = rs_theme_ref(theme),
        .other = other ? rs_theme_ref(other) : NULL,
        .entries = g_ptr_array_new_with_free_func(rs_room_entry_free),
        .source = source ? rs_room_source_ref(source) : NULL,
        .fallbacks = RS_ARRAY_NEW(RsFallback, clear_fallback),
        .changes = g_array_new(FALSE, FALSE, sizeof(RsRoomChange)),
    };
    for (guint i = 0; i < library->entries->len; i++)
        g_ptr_array_add(review->entries, rs_room_entry_copy(rs_library_entry(library, i)));
    return review;
}

void rs_theme_review_free(RsThemeReview *review)
{
    rs_theme_unref(review->theme);
    g_clear_pointer(&review->other, rs_theme_unref);
    g_ptr_array_unref(review->entries);
    g_clear_pointer(&review->source, rs_room_source_unref);
    g_array_unref(review->fallbacks);
    g_array_unref(review->changes);
    g_free(review);
}

/* The names in `found` are borrowed. */
static gboolean falls_back(const Run *run, const RsFinished *finished, RsPoint cell,
                           RsFallback *found)
{
    const RsMarkers *markers = finished->room->markers;
    guint8 marker = rs_room_get(finished->room, cell.x, cell.y);
    if (markers->behaves_as[marker] == RS_OUTSIDE)
        return FALSE;
    RsCellRole role = rs_role_at(finished, cell);
    const char *name = markers->markers[marker].name;
    const char *best = run->best_roles[role.family][role.situation];
    gboolean is_default = role.role
                              ? g_str_equal(role.role, "default")
                              : !role.slot && role.family == RS_ROLES_WALL && marker == RS_WALL;
    if (!role.entry)
        *found = (RsFallback){RS_FALLBACK_NOTHING, name};
    else if (marker >= RS_BUILT_IN_MARKERS && !g_str_equal(role.entry, name))
        *found = (RsFallback){RS_FALLBACK_MARKER, name, .drawn_as = role.entry};
    else if (!role.has_tile)
        *found = (RsFallback){RS_FALLBACK_NOTHING, role.entry, role.face, best};
    /* The inside of a floor, pit or face is what its default tile is for. */
    else if (is_default && !(role.family == RS_ROLES_EDGE && g_str_equal(best, "inside")))
        *found = (RsFallback){RS_FALLBACK_DEFAULT, role.entry, role.face, best, "default"};
    else if (role.role && !is_default && !g_str_equal(role.role, best))
        *found = (RsFallback){RS_FALLBACK_BORROWED, role.entry, role.face, best, role.role};
    else
        return FALSE;
    return !rs_role_is_replaced(finished, cell);
}

/* The one in `list` for the same neighbourhood, which is added with no cells if there is none. */
static RsFallback *find_or_add(GArray *list, const RsFallback *wanted)
{
    RS_ARRAY_EACH (RsFallback, known, list)
        if (known->role == wanted->role && known->kind == wanted->kind &&
            known->face == wanted->face && g_str_equal(known->marker, wanted->marker) &&
            g_strcmp0(known->drawn_as, wanted->drawn_as) == 0)
            return known;
    RsFallback added = *wanted;
    added.marker = g_intern_string(added.marker);
    added.drawn_as = g_intern_string(added.drawn_as);
    added.cells = added.rooms = 0;
    g_array_append_val(list, added);
    return &g_array_index(list, RsFallback, list->len - 1);
}

static GArray *list_fallbacks(const Run *run, const RsFinished *finished, guint room)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(RsFallback));
    RS_RECT_EACH (cell, rs_room_bounds(finished->room)) {
        RsFallback found;
        if (!falls_back(run, finished, cell, &found))
            continue;
        found.room = room;
        found.cell = cell;
        find_or_add(list, &found)->cells++;
    }
    return list;
}

/* Two themes number their pieces and layers differently, so a cell goes by its pieces' names. */
static guint32 look_of(const RsFinished *finished, RsPoint at)
{
    guint32 look = 0;
    for (int layer = 0; layer < finished->theme->layer_count; layer++) {
        RsCell cell = finished->layers[layer][at.y * finished->width + at.x];
        if (cell)
            look = rs_hash_mix(look + rs_cell_turn(cell)) ^
                   rs_hash_text(finished->theme->pieces[rs_cell_piece(cell) - 1].name);
    }
    return look;
}

static void review_room(guint index, guint worker, gpointer data)
{
    const Run *run = data;
    const RsThemeReview *review = run->review;
    Finding *finding = &run->findings[index];
    g_autoptr(RsRoom) room = rs_roll_own_anyway(
        rs_room_source_load_entry(review->source, review->entries->pdata[index], NULL));
    if (!(finding->is_read = room != NULL))
        return;
    g_autoptr(RsFinished) finished = rs_resolve(room, review->theme);
    if (!review->other) {
        finding->fallbacks = list_fallbacks(run, finished, index);
        return;
    }
    g_autoptr(RsFinished) other = rs_resolve(room, review->other);
    finding->change.room = index;
    RS_RECT_EACH (cell, rs_room_bounds(room))
        if (look_of(finished, cell) != look_of(other, cell) && finding->change.cells++ == 0)
            finding->change.first = cell;
}

static int compare_fallbacks(gconstpointer first, gconstpointer second)
{
    const RsFallback *a = first, *b = second;
    return (a->cells < b->cells) - (a->cells > b->cells);
}

static RsImage *draw_around(const RsThemeReview *review, const RsFallback *fallback)
{
    const RsTheme *theme = review->theme;
    RsImage *picture = rs_image_new(3 * theme->tile_width, 3 * theme->tile_height);
    rs_image_fill(picture, rs_image_bounds(picture), rs_pixel_from_colour(theme->background));
    g_autoptr(RsRoom) room = rs_roll_own_anyway(
        rs_room_source_load_entry(review->source, review->entries->pdata[fallback->room], NULL));
    g_autoptr(RsFinished) finished = room ? rs_resolve(room, theme) : NULL;
    RsRect around = {fallback->cell.x - 1, fallback->cell.y - 1, 3, 3};
    RsRect inside = room ? rs_rect_intersect(around, rs_room_bounds(room)) : (RsRect){0};
    if (!rs_rect_is_empty(inside))
        rs_render_cells(finished, inside, RS_ALL_LAYERS, 0, picture,
                        (inside.x - around.x) * theme->tile_width,
                        (inside.y - around.y) * theme->tile_height);
    return picture;
}

static void gather(RsThemeReview *review, const Finding *finding)
{
    review->unread += !finding->is_read;
    if (finding->change.cells)
        g_array_append_val(review->changes, finding->change);
    if (!finding->fallbacks)
        return;
    RS_ARRAY_EACH (const RsFallback, found, finding->fallbacks) {
        RsFallback *total = find_or_add(review->fallbacks, found);
        total->cells += found->cells;
        total->rooms++;
    }
    g_array_unref(finding->fallbacks);
}

void rs_theme_review_run(RsThemeReview *review, GCancellable *cancellable)
{
    g_autofree Finding *findings = g_new0(Finding, review->entries->len);
    Run run = {review, .findings = findings};
    for (RsRoleFamily family = RS_ROLES_WALL; family <= RS_ROLES_DOOR; family++) {
        for (int situation = 0; situation < 256; situation++) {
            g_auto(GStrv) roles = rs_roles_for(family, situation);
            run.best_roles[family][situation] = g_intern_string(roles[0]);
        }
    }
    rs_parallel_run(review->entries->len, 0, review_room, &run, cancellable);
    for (guint i = 0; i < review->entries->len; i++)
        gather(review, &findings[i]);
    g_array_sort(review->fallbacks, compare_fallbacks);
    for (guint i = 0; i < MIN(review->fallbacks->len, MOST_PICTURES); i++) {
        RsFallback *fallback = &g_array_index(review->fallbacks, RsFallback, i);
        if (!g_cancellable_is_cancelled(cancellable))
            fallback->picture = draw_around(review, fallback);
    }
}

char *rs_fallback_title(const RsFallback *fallback)
{
    return g_strconcat(fallback->marker, fallback->face ? " face" : "",
                       fallback->role ? ": " : NULL, fallback->role, NULL);
}

char *rs_fallback_describe(const RsFallback *fallback)
{
    return g_strdup_printf("%u cell%s in %u room%s, %s%s", fallback->cells,
                           rs_text_plural(fallback->cells), fallback->rooms,
                           rs_text_plural(fallback->rooms),
                           fallback->drawn_as ? "drawn as " : "not drawn",
                           fallback->drawn_as ? fallback->drawn_as : "");
}

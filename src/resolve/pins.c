#include "resolve/resolver.h"

static guint8 marker_at(const RsRoom *room, int x, int y, const GArray *walled)
{
    for (guint i = 0; walled && i < walled->len; i++)
        if (rs_point_equal(g_array_index(walled, RsPoint, i), (RsPoint){x, y}))
            return RS_WALL;
    return rs_room_get(room, x, y);
}

/* An opaque tile would be hidden, or show nothing, under its marker's own. */
static int track_of(const RsResolver *resolver, const RsTile *tile, const RsArt *art, guint8 marker)
{
    const RsProgram *program = resolver->program;
    const RsEntry *entry = resolver->drawn_as[marker];
    gboolean hides = art->count == 1 && resolver->theme->pieces[tile->piece - 1].opaque;
    if (hides && entry && entry->pin_track >= 0 &&
        rs_program_track(program, entry->pin_track)->rank >
            rs_program_track(program, art->pin_track)->rank)
        return entry->pin_track;
    return art->pin_track;
}

GArray *rs_resolver_pins(const RsResolver *resolver, RsRect region, const GArray *walled)
{
    const RsRoom *room = resolver->room;
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(RsPlacedPin));
    region = rs_rect_intersect(region, resolver->frame);
    RS_ARRAY_EACH (const RsPin, pin, room->pins) {
        if (!rs_rect_contains(region, pin->x, pin->y) ||
            !rs_theme_is_called(resolver->theme, pin->theme))
            continue;
        const RsTile *tile = rs_theme_tile(resolver->theme, pin->tile);
        if (!tile || !tile->pinnable)
            continue;
        int art = (int)(tile - resolver->theme->tiles) + 1;
        int track = track_of(resolver, tile, rs_program_art(resolver->program, art),
                             marker_at(room, pin->x, pin->y, walled));
        g_array_append_vals(placed, &(RsPlacedPin){pin->x, pin->y, track, art}, 1);
    }
    return placed;
}

#include "resolve/resolver.h"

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

static gboolean is_on_layer(const RsTrack *track, const char *layer)
{
    return rs_track_layer(track, 0, 0) >= 0 &&
           (!layer || g_ascii_strcasecmp(track->name, layer) == 0);
}

/* A theme's output layers are fixed, so art fits only where each of its pieces has one. */
static gboolean fits(const RsTheme *theme, const RsTrack *track, const RsArt *art, RsTurn turn)
{
    for (int i = 0; i < art->count; i++) {
        RsPoint at = rs_turn_point(turn, (RsPoint){art->pieces[i].dx, art->pieces[i].dy}, 1, 1);
        if (rs_track_layer(track, at.x, at.y) < 0)
            return FALSE;
    }
    return !(turn & RS_TURN_DIAGONAL) || theme->tile_width == theme->tile_height;
}

/* The track of that layer that can hold `art`, or -1. */
static int track_on(const RsTheme *theme, const char *layer, const RsArt *art)
{
    for (int i = 0; i < (int)theme->program->tracks->len; i++) {
        const RsTrack *track = rs_program_track(theme->program, i);
        if (is_on_layer(track, layer) && (!track->is_dual || !art->count) &&
            fits(theme, track, art, RS_TURN_NONE))
            return i;
    }
    return -1;
}

/* 0 for a blank pin, and -1 for a tile that is gone or cannot be pinned. */
static int art_of(const RsPin *pin, const RsTheme *theme)
{
    const RsTile *tile = rs_theme_tile(theme, pin->tile);
    if (tile && tile->pinnable)
        return (int)(tile - theme->tiles) + 1;
    return rs_pin_is_blank(pin) ? 0 : -1;
}

const char *rs_pin_fault(const RsPin *pin, const RsTheme *theme)
{
    int place = art_of(pin, theme);
    if (place < 0 || (!place && !pin->layer))
        return NULL;
    const RsArt *art = rs_program_art(theme->program, place);
    int track = pin->layer ? track_on(theme, pin->layer, art) : art->pin_track;
    if (track < 0)
        return "but the theme draws nothing like it on that layer; name another layer, or give "
               "the tile that \"layer\" in the theme";
    if (place && !fits(theme, rs_program_track(theme->program, track), art, pin->turn))
        return "but that tile cannot be turned so; remove the flip, or add a turned tile to the "
               "theme";
    return NULL;
}

static void place_blank(const RsProgram *program, const RsPin *pin, GArray *placed)
{
    for (int i = 0; i < (int)program->tracks->len; i++)
        if (is_on_layer(rs_program_track(program, i), pin->layer))
            g_array_append_vals(placed, &(RsPlacedPin){pin->x, pin->y, i}, 1);
}

GArray *rs_resolver_pins(const RsResolver *resolver, RsRect region)
{
    const RsRoom *room = resolver->room;
    const RsTheme *theme = resolver->theme;
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(RsPlacedPin));
    region = rs_rect_intersect(region, resolver->frame);
    RS_ARRAY_EACH (const RsPin, pin, room->pins) {
        if (!rs_rect_contains(region, pin->x, pin->y) || !rs_theme_is_called(theme, pin->theme))
            continue;
        int place = art_of(pin, theme);
        if (!place)
            place_blank(resolver->program, pin, placed);
        if (place <= 0)
            continue;
        const RsArt *art = rs_program_art(resolver->program, place);
        int track = pin->layer ? track_on(theme, pin->layer, art)
                               : track_of(resolver, &theme->tiles[place - 1], art,
                                          rs_room_get(room, pin->x, pin->y));
        if (track < 0)
            continue;
        gboolean turns = fits(theme, rs_program_track(resolver->program, track), art, pin->turn);
        g_array_append_vals(
            placed, &(RsPlacedPin){pin->x, pin->y, track, place, turns ? pin->turn : RS_TURN_NONE},
            1);
    }
    rs_resolver_add_overlays(resolver, region, placed);
    return placed;
}

#include "resolve/explain.h"

#include "resolve/resolver.h"

static void clear_verdict(RsVerdict *verdict)
{
    g_free(verdict->source);
    g_free(verdict->reason);
}

/* The piece of the outcome's art that lies `offset` from its cell, or 0. */
static RsCell piece_at(const RsProgram *program, RsOutcome outcome, RsPoint offset)
{
    const RsArt *art = rs_program_art(program, outcome.art);
    for (int i = 0; i < art->count; i++) {
        RsPoint at =
            rs_turn_point(outcome.turn, (RsPoint){art->pieces[i].dx, art->pieces[i].dy}, 1, 1);
        if (rs_point_equal(at, offset))
            return rs_cell_of(art->pieces[i].piece, outcome.turn);
    }
    return 0;
}

/* One track's cell `anchor`, seen from the cell `offset` away from it. */
typedef struct {
    const RsFinished *finished;
    int track;
    RsPoint anchor, offset;
    GArray *verdicts;
} Inquiry;

static void add_verdict(const Inquiry *inquiry, const RsStep *step, RsOutcome outcome,
                        const char *reason)
{
    static const char *const kinds[] = {[RS_STEP_STAMP] = "stamp",
                                        [RS_STEP_RULE] = "rule",
                                        [RS_STEP_FACE] = "marker",
                                        [RS_STEP_MARKER] = "marker"};
    const RsTheme *theme = inquiry->finished->theme;
    const RsTrack *track = rs_program_track(theme->program, inquiry->track);
    RsPoint offset = inquiry->offset;
    RsCell cell = piece_at(theme->program, outcome, offset);
    gboolean reaches_in = offset.x || offset.y;
    if ((reaches_in && !cell) || !*reason)
        return;
    int layer = rs_track_layer(track, offset.x, offset.y);
    RsVerdict verdict = {
        .layer = layer >= 0 ? theme->layers[layer].name : track->name,
        .source =
            step ? g_strdup_printf("%s \"%s\"", kinds[step->kind], step->name) : g_strdup("pin"),
        .path = step ? step->path : NULL,
        .line = step ? step->line : 0,
        .column = step ? step->column : 0,
        .tile = cell ? &theme->tiles[theme->pieces[rs_cell_piece(cell) - 1].tile] : NULL,
        .turn = outcome.turn,
        .cell = cell,
        .reason = reaches_in ? g_strdup_printf("%s, reaching in from %d,%d", reason,
                                               inquiry->anchor.x, inquiry->anchor.y)
                             : g_strdup(reason),
    };
    g_array_append_val(inquiry->verdicts, verdict);
}

static void inquire(const Inquiry *inquiry)
{
    const RsResolver *resolver = inquiry->finished->resolver;
    RsPoint at = inquiry->anchor;
    if (!rs_rect_contains(rs_resolver_anchors(resolver), at.x, at.y))
        return;
    g_autoptr(GArray) pins = rs_resolver_pins(resolver, (RsRect){at.x, at.y, 1, 1});
    RS_ARRAY_EACH (const RsPlacedPin, pin, pins) {
        if (pin->track == inquiry->track) {
            add_verdict(inquiry, NULL, (RsOutcome){TRUE, pin->art, pin->turn},
                        pin->is_overlay ? "it is the overlay of a gate or an object"
                        : pin->art      ? "the room pins it"
                                        : "the room pins it blank");
            return;
        }
    }
    g_autoptr(GString) why = g_string_new(NULL);
    for (guint i = 0; i < resolver->program->steps->len; i++) {
        const RsStep *step = rs_program_step(resolver->program, i);
        if (step->track != inquiry->track)
            continue;
        /* Another marker's entry gives no reason, and so no verdict. */
        RsOutcome outcome = rs_plain_try(resolver, (int)i, at.x, at.y, g_string_truncate(why, 0));
        if (outcome.applies && !outcome.art && !step->spawn)
            g_string_append(why, ", which draws nothing");
        add_verdict(inquiry, step, outcome, why->str);
        if (outcome.applies)
            return;
    }
}

GArray *rs_finished_explain(const RsFinished *finished, int x, int y)
{
    const RsProgram *program = finished->theme->program;
    GArray *verdicts = RS_ARRAY_NEW(RsVerdict, clear_verdict);
    if (!rs_rect_contains(rs_room_bounds(finished->room), x, y))
        return verdicts;
    for (int layer = 0; layer < finished->theme->layer_count; layer++) {
        RsPoint offset = program->sources[layer].offset;
        inquire(&(Inquiry){finished, program->sources[layer].track,
                           (RsPoint){x - offset.x, y - offset.y}, offset, verdicts});
    }
    for (int track = 0; track < (int)program->tracks->len; track++)
        if (rs_track_layer(rs_program_track(program, track), 0, 0) < 0)
            inquire(&(Inquiry){finished, track, (RsPoint){x, y}, (RsPoint){0, 0}, verdicts});
    return verdicts;
}

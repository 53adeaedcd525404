/* Gives walls that are drawn as lines two layers of their own, and the rules for those. */
#include "authoring/learner.h"

/* One for caps and west sides, one for east sides, and spare ones for what the maps pile higher. */
#define LINE_LAYERS 4

static const struct {
    int line, layer;
    const char *name;
} parts[] = {
    {RS_LINE_CAP | RS_LINE_WEST, 0, "wall-corner-west"},
    {RS_LINE_WEST, 0, "wall-side-west"},
    {RS_LINE_CAP, 0, "wall-cap"},
    {RS_SW, 0, "wall-joint-west"},
    {RS_LINE_CAP | RS_LINE_EAST, 1, "wall-corner-east"},
    {RS_LINE_EAST, 1, "wall-side-east"},
    {RS_SE, 1, "wall-joint-east"},
};

static int layer_of(int line)
{
    gsize part = 0;
    while (parts[part].line != line)
        part++;
    return parts[part].layer;
}

/* Lifts a cell's lines to the layers from `first` on, in their order. One that lies under another
 * tile stays, unless their order makes no difference. */
static void lift_lines(RsLearner *learner, guint cell, int first, const guint8 *line_of)
{
    int from[LINE_LAYERS - 1], count = 0;
    for (int layer = first - 1; layer >= 0 && count < LINE_LAYERS - 1; layer--) {
        int look = rs_learner_layer(learner, layer)->looks[cell];
        gboolean is_free = line_of[look] != 0;
        for (int above = layer + 1, lifted = count; is_free && above < first; above++) {
            if (lifted && from[lifted - 1] == above)
                lifted--;
            else
                is_free = rs_learner_commute(learner, look,
                                             rs_learner_layer(learner, above)->looks[cell]);
        }
        if (is_free)
            from[count++] = layer;
    }
    for (int to = first; count-- > 0; to++) {
        guint16 *look = &rs_learner_layer(learner, from[count])->looks[cell];
        to = MAX(to, first + layer_of(line_of[*look]));
        rs_learner_layer(learner, to)->looks[cell] = *look;
        *look = 0;
    }
}

/* The tiles that the maps have for a line, or NULL. */
static GArray *choice_for(RsLearner *learner, int first, int line, const guint8 *line_of)
{
    const guint16 *looks = rs_learner_layer(learner, first + layer_of(line))->looks;
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 cell = 0; cell < learner->cells->len; cell++)
        if (line_of[looks[cell]] == line)
            g_array_append_val(cells, cell);
    return cells->len ? rs_learner_choice(learner, cells, looks, FALSE) : NULL;
}

/* For maps that have no tile for the corner on the caps' own layer: a side over a cap. */
static GArray *join_corner(RsLearner *learner, int first, const guint8 *line_of)
{
    RsImage *corner = rs_image_new(learner->cell_size.x, learner->cell_size.y);
    for (int i = 0; i < 2; i++) {
        g_autoptr(GArray) choice =
            choice_for(learner, first, i ? RS_LINE_WEST : RS_LINE_CAP, line_of);
        rs_image_draw(corner, 0, 0,
                      rs_learner_look(learner, choice ? rs_choice_first(choice) : 0)->frames,
                      rs_image_bounds(corner), RS_TURN_NONE);
    }
    return rs_choice_of((RsLookCount){rs_learner_add_picture(learner, corner), 1});
}

/* Adds a rule, unless it can never apply or an earlier one for its tiles takes all its cells. */
static void add_rule(GArray *rules, RsLearnRule rule)
{
    gboolean is_needed = TRUE;
    for (int i = 0; i < RS_VIEW_SIZE; i++)
        is_needed &= rule.pattern.sets[i] != 0;
    RS_ARRAY_EACH (const RsLearnRule, other, rules) {
        gboolean is_taken = other->layer == rule.layer;
        for (int i = 0; i < RS_VIEW_SIZE; i++)
            is_taken &= !(rule.pattern.sets[i] & ~other->pattern.sets[i]);
        is_needed &= !is_taken;
    }
    if (is_needed) {
        g_array_ref(rule.choice);
        g_array_append_val(rules, rule);
    }
}

/* A corner is drawn where a side and a cap both are. */
static void add_rules(RsLearner *learner, int line, RsLearnRule rule)
{
    RS_ARRAY_EACH (const RsLearnLine, one, learner->lines) {
        rule.pattern = one->pattern;
        if (one->line == line)
            add_rule(learner->rules, rule);
        else if (one->line & (RS_W | RS_E) && (one->line | RS_LINE_CAP) == line) {
            RS_ARRAY_EACH (const RsLearnLine, cap, learner->lines) {
                for (int i = 0; i < RS_VIEW_SIZE; i++)
                    rule.pattern.sets[i] = one->pattern.sets[i] & cap->pattern.sets[i];
                if (cap->line == RS_LINE_CAP)
                    add_rule(learner->rules, rule);
            }
        }
    }
}

void rs_learner_lift_lines(RsLearner *learner)
{
    static const char *const names[LINE_LAYERS] = {"lines", "lines-east", "lines", "lines"};
    int first = (int)learner->layers->len;
    if (!learner->lines->len || first + LINE_LAYERS > RS_LEARN_MAX_LAYERS)
        return;
    g_autofree guint8 *line_of = rs_learner_lines_by_look(learner);
    for (int i = 0; i < LINE_LAYERS; i++)
        rs_learner_insert_layer(learner, names[i], first + i)->has_lines = TRUE;
    for (guint cell = 0; cell < learner->cells->len; cell++)
        lift_lines(learner, cell, first, line_of);
    for (int layer = first + LINE_LAYERS - 1; layer >= 0; layer--) {
        gboolean is_used = layer == first || layer == first + 1;
        for (guint cell = 0; !is_used && cell < learner->cells->len; cell++)
            is_used = rs_learner_layer(learner, layer)->looks[cell] != 0;
        if (!is_used)
            g_array_remove_index(learner->layers, layer);
    }
}

void rs_learner_add_line_rules(RsLearner *learner, int first)
{
    g_autofree guint8 *line_of = rs_learner_lines_by_look(learner);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(GArray) choice = choice_for(learner, first, parts[i].line, line_of);
        if (!choice && parts[i].line == (RS_LINE_CAP | RS_LINE_WEST))
            choice = join_corner(learner, first, line_of);
        if (choice)
            add_rules(
                learner, parts[i].line,
                (RsLearnRule){first + parts[i].layer, .choice = choice, .name = parts[i].name});
    }
}

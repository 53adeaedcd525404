#include "authoring/learn_pattern.h"

#define BEHAVIOUR_BITS ((1U << RS_VIEW_BEHAVIOURS) - 1)

static const char *const behaviour_names[] = {"outside", "wall", "floor", "pit", "door"};
static const char behaviour_symbols[] = "_#.~+";

static int place_of(RsMarkerList *list, const RsMarker *marker)
{
    for (int i = 0; i < list->count; i++)
        if (g_str_equal(list->names[i], marker->name))
            return i;
    if (list->count == RS_MARKERS_MAX)
        return marker->behaves_as;
    list->names[list->count] = marker->name;
    list->behaves_as[list->count] = marker->behaves_as;
    return list->count++;
}

void rs_marker_list_add(RsMarkerList *list, const RsRoom *room, guint8 *places)
{
    for (; list->count < RS_VIEW_BEHAVIOURS; list->count++) {
        list->names[list->count] = behaviour_names[list->count];
        list->behaves_as[list->count] = (guint8)list->count;
    }
    guint64 used = 0;
    for (int i = 0; i < room->width * room->height; i++)
        used |= rs_marker_bit(room->cells[i]);
    for (int i = 0; i < room->markers->count; i++)
        places[i] = i >= RS_VIEW_BEHAVIOURS && used >> i & 1
                        ? (guint8)place_of(list, &room->markers->markers[i])
                        : room->markers->behaves_as[i];
}

guint64 rs_marker_list_behaving(const RsMarkerList *list, guint behaviours)
{
    guint64 set = 0;
    for (int i = 0; i < list->count; i++)
        set |= (guint64)(behaviours >> list->behaves_as[i] & 1) << i;
    return set;
}

cJSON *rs_marker_list_spell(const RsMarkerList *list, guint64 set)
{
    cJSON *terms = cJSON_CreateArray();
    /* The behaviours in the set, and the markers that go against theirs. GCC 12 gets it wrong at
     * -O2 when the two sets are compared bit by bit in the loop. */
    guint64 named =
        (set & BEHAVIOUR_BITS) | (set ^ rs_marker_list_behaving(list, set & BEHAVIOUR_BITS));
    for (int i = 0; i < list->count; i++) {
        if (!(named >> i & 1))
            continue;
        g_autofree char *term = g_strconcat(set >> i & 1 ? "" : "!", list->names[i], NULL);
        cJSON_AddItemToArray(terms, cJSON_CreateString(term));
    }
    if (cJSON_GetArraySize(terms) != 1)
        return terms;
    cJSON *only = cJSON_DetachItemFromArray(terms, 0);
    cJSON_Delete(terms);
    return only;
}

RsView rs_view_of(const RsRoom *room, const guint8 *places, RsPoint cell)
{
    RsView view = {{0}};
    guint8 *at = view.at;
    for (int y = cell.y - RS_VIEW_REACH; y <= cell.y + RS_VIEW_REACH; y++)
        for (int x = cell.x - RS_VIEW_REACH; x <= cell.x + RS_VIEW_REACH; x++)
            *at++ = places[rs_room_get(room, x, y)];
    at[0] = (guint)(cell.x - room->origin.x) & 1;
    at[1] = (guint)(cell.y - room->origin.y) & 1;
    return view;
}

int rs_view_remoteness(int place)
{
    static const int by_offset[3][3] = {{0, 1, 3}, {1, 2, 4}, {3, 4, 5}};
    RsPoint offset = rs_view_offset(place);
    return place < RS_VIEW_CELLS ? by_offset[ABS(offset.y)][ABS(offset.x)] : 5;
}

RsViewPattern rs_view_pattern_on(guint64 on)
{
    RsViewPattern pattern;
    for (int i = 0; i < RS_VIEW_SIZE; i++)
        pattern.sets[i] = i == RS_VIEW_CENTRE ? on : G_MAXUINT64;
    return pattern;
}

gboolean rs_view_pattern_holds(const RsViewPattern *pattern, const RsView *view)
{
    if (!(pattern->sets[RS_VIEW_CENTRE] >> view->at[RS_VIEW_CENTRE] & 1))
        return FALSE;
    for (int i = 0; i < RS_VIEW_SIZE; i++)
        if (!(pattern->sets[i] >> view->at[i] & 1))
            return FALSE;
    return TRUE;
}

/* A set that the symbols cannot say gets a letter in `legend`. */
static char *spell_cell(const RsMarkerList *list, guint64 set, cJSON *legend)
{
    guint behaviours = set & BEHAVIOUR_BITS;
    set &= rs_marker_list_behaving(list, BEHAVIOUR_BITS);
    if (set != rs_marker_list_behaving(list, behaviours)) {
        char letter[] = {(char)('a' + cJSON_GetArraySize(legend)), '\0'};
        cJSON_AddItemToObject(legend, letter, rs_marker_list_spell(list, set));
        return g_strdup(letter);
    }
    if (behaviours == BEHAVIOUR_BITS)
        return g_strdup("?");
    char in[RS_VIEW_BEHAVIOURS + 1] = "", out[RS_VIEW_BEHAVIOURS + 1] = "";
    for (int i = 1; i <= RS_VIEW_BEHAVIOURS; i++) {
        char *side = behaviours >> i % RS_VIEW_BEHAVIOURS & 1 ? in : out;
        side[strlen(side)] = behaviour_symbols[i % RS_VIEW_BEHAVIOURS];
    }
    gboolean negated = strlen(out) == 1;
    const char *symbols = negated ? out : in;
    return g_strdup_printf(symbols[1] ? "%s[%s]" : "%s%s", negated ? "!" : "", symbols);
}

static gboolean asks(const RsViewPattern *pattern, int place)
{
    return pattern->sets[place] != G_MAXUINT64;
}

static void spell_rows(const RsViewPattern *pattern, const RsMarkerList *list, RsPoint reach,
                       cJSON *rule)
{
    cJSON *rows = cJSON_AddArrayToObject(rule, "pattern"), *legend = cJSON_CreateObject();
    for (int y = -reach.y; y <= reach.y; y++) {
        g_autoptr(GPtrArray) cells = g_ptr_array_new_null_terminated(0, g_free, TRUE);
        gboolean is_plain = TRUE;
        for (int x = -reach.x; x <= reach.x; x++) {
            char *cell =
                spell_cell(list, x || y ? pattern->sets[rs_view_place(x, y)] : G_MAXUINT64, legend);
            is_plain &= !cell[1];
            g_ptr_array_add(cells, cell);
        }
        g_autofree char *row = g_strjoinv(is_plain ? "" : " ", (char **)cells->pdata);
        cJSON_AddItemToArray(rows, cJSON_CreateString(row));
    }
    if (legend->child)
        cJSON_AddItemToObject(rule, "legend", legend);
    else
        cJSON_Delete(legend);
}

void rs_view_pattern_spell(const RsViewPattern *pattern, const RsMarkerList *list, cJSON *rule)
{
    cJSON_AddItemToObject(rule, "on", rs_marker_list_spell(list, pattern->sets[RS_VIEW_CENTRE]));
    RsPoint reach = {0, 0};
    for (int i = 0; i < RS_VIEW_CELLS; i++) {
        RsPoint offset = rs_view_offset(i);
        if (asks(pattern, i))
            reach = (RsPoint){MAX(reach.x, ABS(offset.x)), MAX(reach.y, ABS(offset.y))};
    }
    if (reach.x || reach.y)
        spell_rows(pattern, list, reach, rule);
    int every[2], phase[2];
    for (int i = 0; i < 2; i++) {
        every[i] = 1 + asks(pattern, RS_VIEW_CELLS + i);
        phase[i] = !(pattern->sets[RS_VIEW_CELLS + i] & 1);
    }
    if (every[0] * every[1] > 1)
        cJSON_AddItemToObject(rule, "every", cJSON_CreateIntArray(every, 2));
    if (phase[0] || phase[1])
        cJSON_AddItemToObject(rule, "phase", cJSON_CreateIntArray(phase, 2));
}

char *rs_view_pattern_name(const RsViewPattern *pattern, const RsMarkerList *list)
{
    static const struct {
        RsPoint offset;
        const char *name;
    } sides[] = {{{0, -1}, "n"},   {{0, 1}, "s"},   {{-1, 0}, "w"},  {{1, 0}, "e"},
                 {{-1, -1}, "nw"}, {{1, -1}, "ne"}, {{-1, 1}, "sw"}, {{1, 1}, "se"},
                 {{0, -2}, "n2"},  {{0, 2}, "s2"},  {{-2, 0}, "w2"}, {{2, 0}, "e2"}};
    guint64 on = pattern->sets[RS_VIEW_CENTRE];
    int own = RS_WALL;
    while (own < list->count && !(on >> own & 1))
        own++;
    own %= list->count;
    GString *name = g_string_new(list->names[own]);
    gsize plain = name->len;
    /* Four at a time: the sides, else the corners, else the cells two away. */
    for (gsize i = 0; i < G_N_ELEMENTS(sides) && (i % 4 || name->len == plain); i++) {
        guint64 set = pattern->sets[rs_view_place(sides[i].offset.x, sides[i].offset.y)];
        if (!(set >> list->behaves_as[own] & 1))
            g_string_append_printf(name, "%s%s", name->len == plain ? "-edge-" : "-",
                                   sides[i].name);
    }
    return g_string_free(name, FALSE);
}

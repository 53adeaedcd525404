/* Sets of markers. Equal sets are kept once, so that the resolver works each out once. */
#include "theme/compiler.h"

#include "model/markers.h"

#define MOST_SETS 8000
#define LONGEST_LABEL 200

static const RsSet *set_at(const RsCompiler *compiler, int place)
{
    return &g_array_index(compiler->program->sets, RsSet, place);
}

static int keep_set(RsCompiler *compiler, RsSet set)
{
    g_autofree char *key =
        g_strdup_printf("%d %d %d %s", set.kind, set.a, set.b, set.name ? set.name : "");
    int place = GPOINTER_TO_INT(g_hash_table_lookup(compiler->set_index, key));
    if (!place) {
        set.name = rs_program_keep(compiler->program, set.name);
        set.label = rs_program_keep(compiler->program, set.label);
        place = (int)g_array_append_val(compiler->program->sets, set)->len;
        g_hash_table_insert(compiler->set_index, g_steal_pointer(&key), GINT_TO_POINTER(place));
    }
    return place - 1;
}

int rs_compiler_set_behaving(RsCompiler *compiler, int behaviours, const char *label)
{
    return keep_set(compiler, (RsSet){RS_SET_BEHAVES, behaviours, .label = label,
                                      .names_outside = behaviours == 1 << RS_OUTSIDE});
}

int rs_compiler_set_drawn_as(RsCompiler *compiler, const char *entry)
{
    g_autofree char *label = g_strdup_printf("plain %s", entry);
    return keep_set(compiler, (RsSet){RS_SET_DRAWN_AS, .name = entry, .label = label,
                                      .names_outside = g_str_equal(entry, "outside")});
}

int rs_compiler_set_combine(RsCompiler *compiler, RsSetKind kind, int a, int b)
{
    if (kind != RS_SET_EXCEPT && (a == b || a < 0))
        return b;
    if (kind == RS_SET_BOTH && (a == RS_SET_ANY || b == RS_SET_ANY))
        return a == RS_SET_ANY ? b : a;
    const RsSet *first = set_at(compiler, a), *second = set_at(compiler, b);
    static const char *const links[] = {
        [RS_SET_EITHER] = "or", [RS_SET_BOTH] = "and", [RS_SET_EXCEPT] = "but"};
    g_autofree char *label =
        strlen(first->label) + strlen(second->label) > LONGEST_LABEL
            ? g_strdup("one of a long list")
            : g_strdup_printf("%s %s %s", first->label, links[kind], second->label);
    gboolean outside = first->names_outside || (kind != RS_SET_EXCEPT && second->names_outside);
    return keep_set(compiler, (RsSet){kind, a, b, .label = label, .names_outside = outside});
}

void rs_compiler_start_sets(RsCompiler *compiler)
{
    rs_compiler_set_behaving(compiler, rs_markers_behaviours_of_word("any", NULL), "anything");
    rs_compiler_set_behaving(compiler, 1 << RS_OUTSIDE, "outside");
    rs_compiler_set_behaving(compiler, 1 << RS_FLOOR | 1 << RS_PIT, "floor or pit");
}

int rs_compiler_set_of_word(RsCompiler *compiler, const char *word, RsJson place)
{
    if (compiler->program->sets->len > MOST_SETS) {
        rs_json_fail(place, compiler->error, "more different sets than the limit of %d", MOST_SETS);
        return -1;
    }
    gboolean exact = *word == '=';
    const char *name = word + exact;
    int behaviours = rs_markers_behaviours_of_word(name, &name);
    if (behaviours)
        return exact && rs_compiler_knows_marker(compiler, name)
                   ? rs_compiler_set_drawn_as(compiler, name)
                   : rs_compiler_set_behaving(compiler, behaviours, name);
    if (rs_compiler_knows_marker(compiler, name))
        return keep_set(compiler, (RsSet){RS_SET_NAMED, .name = name, .label = name});

    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    rs_compiler_list_marker_names(compiler, names);
    g_strv_builder_add_many(names, "any", "walkable", "blocking", NULL);
    g_auto(GStrv) known = g_strv_builder_end(names);
    rs_json_fail_unknown(place, "marker (a library's own needs an entry in \"markers\", even {})",
                         name, (const char *const *)known, compiler->error);
    return -1;
}

gboolean rs_compiler_read_set(RsCompiler *compiler, RsJson value, int *set)
{
    g_auto(GStrv) terms = NULL;
    if (!rs_json_read_strings(value, &terms, compiler->error))
        return FALSE;
    if (!terms)
        return TRUE;
    int wanted = -1, unwanted = -1;
    for (char **term = terms; *term; term++) {
        gboolean negated = **term == '!';
        int named = rs_compiler_set_of_word(compiler, *term + negated, value);
        if (named < 0)
            return FALSE;
        int *side = negated ? &unwanted : &wanted;
        *side = rs_compiler_set_combine(compiler, RS_SET_EITHER, *side, named);
    }
    if (wanted < 0)
        wanted = unwanted < 0 ? rs_compiler_set_behaving(compiler, 0, "nothing") : RS_SET_ANY;
    *set =
        unwanted < 0 ? wanted : rs_compiler_set_combine(compiler, RS_SET_EXCEPT, wanted, unwanted);
    return TRUE;
}

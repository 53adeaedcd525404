#include "dungeon/unusable.h"

#include "dungeon/plan.h"

#define MAX_REASONS 8

static void clear_unusable(RsUnusable *unusable)
{
    g_ptr_array_unref(unusable->files);
}

/* The widths that two or more of the level's rooms have doors of; all, if it links no rooms. */
static guint64 shared_widths(const RsPlan *plan)
{
    guint64 once = 0, twice = 0;
    for (int i = 0; i < plan->stock->count; i++) {
        guint64 widths = plan->refusals[i] ? 0 : plan->stock->rooms[i].widths;
        twice |= once & widths;
        once |= widths;
    }
    return twice && !rs_plan_pair(plan, &rs_setting_vaults).y ? twice : G_MAXUINT64;
}

static void add_file(GArray *found, const char *reason, char *file)
{
    guint place = 0;
    while (place < found->len &&
           !g_str_equal(g_array_index(found, RsUnusable, place).reason, reason))
        place++;
    if (place == found->len)
        g_array_append_vals(found, &(RsUnusable){reason, g_ptr_array_new()}, 1);
    g_ptr_array_add(g_array_index(found, RsUnusable, place).files, file);
}

static int compare_counts(gconstpointer a, gconstpointer b)
{
    return (int)((const RsUnusable *)b)->files->len - (int)((const RsUnusable *)a)->files->len;
}

GArray *rs_unusable_find(const RsRecipe *recipe, guint index)
{
    const RsPlan *plan = g_ptr_array_index(recipe->plans, index);
    GArray *found = RS_ARRAY_NEW(RsUnusable, clear_unusable);
    guint64 widths = plan->refusals ? shared_widths(plan) : 0;
    for (int i = 0; plan->refusals && i < plan->stock->count; i++) {
        const RsStockRoom *room = &plan->stock->rooms[i];
        if (plan->refusals[i] && plan->is_unusable[i])
            add_file(found, plan->refusals[i], room->file);
        else if (!plan->refusals[i] && room->widths && !(room->widths & widths))
            add_file(found, "no other room has a door of the same width", room->file);
    }
    g_array_sort(found, compare_counts);
    return found;
}

char *rs_unusable_describe(const RsRecipe *recipe, guint index)
{
    g_autoptr(GArray) found = rs_unusable_find(recipe, index);
    g_autoptr(GString) lines = g_string_new(NULL);
    guint total = 0, others = 0;
    for (guint i = 0; i < found->len; i++) {
        const RsUnusable *group = &g_array_index(found, RsUnusable, i);
        total += group->files->len;
        if (i >= MAX_REASONS)
            others += group->files->len;
        else if (group->files->len == 1)
            g_string_append_printf(lines, "\n  %s: %s", (char *)group->files->pdata[0],
                                   group->reason);
        else
            g_string_append_printf(lines, "\n  %s and %u more: %s", (char *)group->files->pdata[0],
                                   group->files->len - 1, group->reason);
    }
    if (others > 0)
        g_string_append_printf(lines, "\n  %u for other reasons", others);
    return total ? g_strdup_printf("%u of %d rooms cannot be used%s", total, recipe->stock->count,
                                   lines->str)
                 : NULL;
}

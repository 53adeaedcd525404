#include "roll/choice.h"

static guint64 mix(guint64 value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

guint64 rs_choice_key(guint64 parent, guint32 name, int x, int y)
{
    return mix(mix(parent + 0x9e3779b97f4a7c15U * (name + (guint64)1)) ^
               ((guint64)(guint32)y << 32 | (guint32)x));
}

double rs_choice_share(const RsRoller *roller, guint64 key)
{
    return (double)(mix(key ^ mix(roller->seed + 0x9e3779b97f4a7c15U)) >> 11) /
           (double)((guint64)1 << 53);
}

int rs_choice_fixed(const RsRoller *roller, guint64 key)
{
    return roller->fixed ? GPOINTER_TO_INT(g_hash_table_lookup(roller->fixed, &key)) - 1 : RS_OPEN;
}

static int draw(const RsRoller *roller, const RsOpenChoice *choice, const double *weights)
{
    guint64 wanted =
        choice->allowed & (roller->lean == RS_LEAN_BLOCKING ? choice->blocking : ~choice->blocking);
    guint64 among = roller->lean && wanted ? wanted : choice->allowed;
    double total = 0;
    for (int i = 0; i < choice->count; i++)
        total += among >> i & 1 ? (weights ? weights[i] : 1) : 0;
    double left = rs_choice_share(roller, choice->key) * total;
    int value = 0;
    for (int i = 0; i < choice->count && left >= 0; i++) {
        if (among >> i & 1) {
            left -= weights ? weights[i] : 1;
            value = i;
        }
    }
    return value;
}

int rs_choose(RsRoller *roller, RsOpenChoice choice, const double *weights, int *open)
{
    int fixed = rs_choice_fixed(roller, choice.key);
    *open = -1;
    if (fixed != RS_OPEN)
        return fixed;
    if (!roller->open || !(choice.allowed & (choice.allowed - 1)))
        return draw(roller, &choice, weights);
    choice.distinct = choice.distinct ? choice.distinct & choice.allowed : choice.allowed;
    *open = (int)g_array_append_val(roller->open, choice)->len - 1;
    return RS_OPEN;
}

guint64 rs_choice_weights(const GArray *weighted, double *weights)
{
    guint64 allowed = 0;
    for (guint i = 0; i < weighted->len; i++) {
        weights[i] = g_array_index(weighted, RsOdds, i).weight;
        allowed |= (guint64)(weights[i] > 0) << i;
    }
    return allowed;
}

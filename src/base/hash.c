#include "base/hash.h"

guint32 rs_hash_text(const char *text)
{
    guint32 hash = 2166136261U; /* FNV-1a */
    for (; *text; text++)
        hash = (hash ^ (guint8)*text) * 16777619U;
    return rs_hash_mix(hash);
}

RsRandom rs_random_new(guint32 seed, guint32 stream)
{
    return (RsRandom){(guint64)rs_hash_mix(stream ^ rs_hash_mix(seed)) << 32 | seed};
}

guint32 rs_random_next(RsRandom *random)
{
    guint64 value = random->state += 0x9e3779b97f4a7c15U; /* SplitMix64 */
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return (guint32)((value ^ (value >> 31)) >> 32);
}

int rs_random_between(RsRandom *random, int least, int most)
{
    guint64 span = (guint64)((gint64)most - least + 1);
    return (int)(least + (gint64)(rs_random_next(random) * span >> 32));
}

double rs_random_share(RsRandom *random)
{
    return rs_random_next(random) / 4294967296.0;
}

void rs_random_shuffle(RsRandom *random, GPtrArray *items)
{
    for (int i = (int)items->len - 1; i > 0; i--) {
        int other = rs_random_between(random, 0, i);
        gpointer item = items->pdata[i];
        items->pdata[i] = items->pdata[other];
        items->pdata[other] = item;
    }
}

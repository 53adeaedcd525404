/* bench-proof RECIPE SEEDS: the processor seconds of building the first level of each seed but for
 * its proof, those of the proof, and the verdict of the last. */
#include "dungeon/dungeon.h"

#include <stdio.h>
#include <time.h>

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRecipe) recipe = argc == 3 ? rs_recipe_load(argv[1], &error) : NULL;
    clock_t building = 0, proving = 0;
    RsProofVerdict verdict = RS_PROVEN;
    for (guint32 seed = 0; recipe && !error && seed < g_ascii_strtoull(argv[2], NULL, 10); seed++) {
        clock_t began = clock();
        g_autoptr(RsLevel) level = rs_level_draft(recipe, 0, seed, NULL, &error);
        if (!level)
            break;
        clock_t built = clock();
        g_autoptr(RsGates) gates = rs_gates_new(level->room);
        g_autoptr(RsProof) proof = rs_prove(gates, RS_PROOF_MAX_WORK);
        proving += clock() - built;
        building += built - began;
        verdict = proof->verdict;
    }
    if (!recipe || error) {
        g_printerr("%s\n", error ? error->message : "usage: bench-proof RECIPE SEEDS");
        return 1;
    }
    printf("%f %f %s\n", (double)(building - proving) / CLOCKS_PER_SEC,
           (double)proving / CLOCKS_PER_SEC,
           verdict == RS_PROVEN ? "sound"
                                : rs_problem_kind(rs_problem_code_of_verdict(verdict))->code);
    return 0;
}

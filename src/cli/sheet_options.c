#include "cli/sheet_options.h"

#include <stdio.h>

int rs_sheet_options_apply(const RsVerb *verb, const RsSheetOptions *given,
                           RsExportOptions *options)
{
    if (given->extrude != RS_NOT_GIVEN) {
        if (given->extrude < 0 || given->extrude > RS_EXPORT_MAX_EXTRUDE)
            return rs_verb_misuse(verb, "--extrude takes a number from 0 to %d",
                                  RS_EXPORT_MAX_EXTRUDE);
        options->has_extrude = TRUE;
        options->extrude = given->extrude;
    }
    if (given->margin) {
        options->margin = g_ascii_strcasecmp(given->margin, "auto") == 0;
        if (!options->margin && g_ascii_strcasecmp(given->margin, "none") != 0)
            return rs_verb_misuse(verb, "--margin takes auto or none");
    }
    if (given->shared_tiles != RS_NOT_GIVEN)
        options->shared_tiles = given->shared_tiles;
    options->renumber = given->renumber;
    return RS_EXIT_DONE;
}

int rs_sheet_options_report(const RsExportReport *report)
{
    for (guint i = 0; i < report->notes->len; i++)
        fprintf(stderr, "%s.\n", (const char *)report->notes->pdata[i]);
    return rs_verb_report(report->errors);
}

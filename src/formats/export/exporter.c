#include "formats/export/exporter.h"

#include "base/error.h"

static const RsExporter *const exporters[] = {
    &rs_exporter_png,  &rs_exporter_json,  &rs_exporter_tmx, &rs_exporter_tmj,
    &rs_exporter_ldtk, &rs_exporter_godot, &rs_exporter_csv, &rs_exporter_unity,
};

const RsExporter *rs_exporter(int place)
{
    return place < (int)G_N_ELEMENTS(exporters) ? exporters[place] : NULL;
}

static gboolean add_format(const char *name, RsFormats *formats, GError **error)
{
    const char *known[G_N_ELEMENTS(exporters) + 1] = {NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(exporters); i++) {
        known[i] = exporters[i]->name;
        if (g_ascii_strcasecmp(name, known[i]) == 0) {
            *formats |= 1U << i;
            return TRUE;
        }
    }
    g_autofree char *hint = rs_error_suggest(name, known);
    return rs_error_at(error, NULL, 0, 0, "unknown format \"%s\"; %s", name, hint);
}

gboolean rs_formats_parse(const char *const *names, RsFormats *formats, GError **error)
{
    for (; names && *names; names++) {
        g_auto(GStrv) parts = g_strsplit(*names, ",", -1);
        for (char **part = parts; *part; part++)
            if (!add_format(g_strstrip(*part), formats, error))
                return FALSE;
    }
    return TRUE;
}

#include "formats/export/ldtk_fields.h"

#include "base/hash.h"

#include <math.h>

/* What LDtk makes of each RsFieldType. A path is a list of points. */
static const struct {
    const char *name, *editor_name; /* after "F_" */
    const char *wrapper;            /* of a value for the editor, after "V_" */
    const char *absent;
} types[] = {
    [RS_FIELD_INT] = {"Int", "Int", "Int", "null"},
    [RS_FIELD_FLOAT] = {"Float", "Float", "Float", "null"},
    [RS_FIELD_BOOL] = {"Bool", "Bool", "Bool", "false"},
    /* Only LDtk's multi-line text, which games also see as "String", keeps line ends. */
    [RS_FIELD_TEXT] = {"String", "Text", "String", "null"},
    [RS_FIELD_COLOUR] = {"Color", "Color", "Int", "\"#000000\""},
    [RS_FIELD_CELL] = {"Point", "Point", "String", "null"},
    [RS_FIELD_REF] = {"EntityRef", "EntityRef", "String", "null"},
    [RS_FIELD_ENUM] = {"LocalEnum.", "Enum", "String", "null"},
};

/* The field as LDtk can have it. It has no lists of lists, so a list of paths is text. */
static RsField form_of(const RsLdtkField *field)
{
    static const RsFieldType plain[] = {[RS_VALUE_STRING] = RS_FIELD_TEXT,
                                        [RS_VALUE_INT] = RS_FIELD_INT,
                                        [RS_VALUE_FLOAT] = RS_FIELD_FLOAT,
                                        [RS_VALUE_BOOL] = RS_FIELD_BOOL};
    if (!field->declared)
        return (RsField){.type = plain[field->type], .min = -INFINITY, .max = INFINITY};
    RsField form = *field->declared;
    if (form.type == RS_FIELD_PATH) {
        form.type = form.is_list ? RS_FIELD_TEXT : RS_FIELD_CELL;
        form.is_list = !form.is_list;
    }
    return form;
}

void rs_ldtk_write_iid(const char *name, guint number, RsBuffer *out)
{
    guint32 first = rs_hash_text(name), second = rs_hash_mix(g_str_hash(name));
    char text[40];
    g_snprintf(text, sizeof text, "%08x-%04x-8000-8000-%04x%08x", first, second >> 16,
               second & 0xffff, number);
    rs_buffer_format(out, "'%s'", text);
}

void rs_ldtk_write_project_iid(const RsExportGroup *group, guint number, RsBuffer *out)
{
    g_autofree char *name = g_strconcat(group->theme->id, "/", group->name, NULL);
    rs_ldtk_write_iid(name, number, out);
}

static void write_reference(RsExportRoom *export, int place, gboolean for_editor, RsBuffer *out)
{
    rs_buffer_format(out, for_editor ? "" : "{'entityIid': ");
    rs_ldtk_write_iid(export->name, RS_LDTK_FIRST_ENTITY_IID + place, out);
    if (for_editor)
        return;
    rs_buffer_format(out, ", 'layerIid': ");
    rs_ldtk_write_iid(export->name, RS_LDTK_ENTITIES_IID, out);
    rs_buffer_format(out, ", 'levelIid': ");
    rs_ldtk_write_iid(export->name, RS_LDTK_LEVEL_IID, out);
    rs_buffer_format(out, ", 'worldIid': ");
    rs_ldtk_write_project_iid(export->group, RS_LDTK_WORLD_IID, out);
    rs_buffer_text(out, "}");
}

/* One value as games read it, or as the editor does. */
static void write_item(RsExportRoom *export, const RsLdtkField *field, const char *text,
                       gboolean for_editor, RsBuffer *out)
{
    RsFieldType type = form_of(field).type;
    if (for_editor)
        rs_buffer_format(out, "{'id': 'V_%s', 'params': [", types[type].wrapper);
    if (type == RS_FIELD_REF) {
        write_reference(export, rs_export_room_entity_place(export, text), for_editor, out);
    } else if (type == RS_FIELD_CELL) {
        RsPlace place = {0};
        rs_place_take(&text, ',', &place);
        RsPoint cell = rs_place_cell(place);
        rs_buffer_format(out, for_editor ? "'%d,%d'" : "{'cx': %d, 'cy': %d}", cell.x, cell.y);
    } else if (type == RS_FIELD_COLOUR) {
        g_autofree char *opaque = g_ascii_strup(text, strlen("#rrggbb"));
        if (for_editor)
            rs_buffer_int(out, g_ascii_strtoll(opaque + 1, NULL, 16));
        else
            rs_buffer_json(out, opaque);
    } else if (type == RS_FIELD_ENUM) {
        guint place = 0;
        while (!g_str_equal(field->choices->declared->values[place], text))
            place++;
        rs_buffer_json(out, field->choices->values->pdata[place]);
    } else {
        rs_buffer_format(out, type == RS_FIELD_TEXT ? "%j" : "%s", text);
    }
    rs_buffer_text(out, for_editor ? "]}" : "");
}

static void write_type(const RsLdtkField *field, RsBuffer *out)
{
    RsField form = form_of(field);
    rs_buffer_format(out, form.is_list ? "'__type': 'Array<%s%s>'" : "'__type': '%s%s'",
                     types[form.type].name, field->choices ? field->choices->identifier : "");
}

static void write_bound(const char *key, const RsField *form, double bound, RsBuffer *out)
{
    gboolean is_given = form->type <= RS_FIELD_FLOAT && isfinite(bound);
    rs_buffer_format(out, is_given ? "'%s': %g, " : "'%s': null, ", key, bound);
}

/* What the field's values may be. A ref finds its kinds by the entities' tags. */
static void write_rules(const RsLdtkField *field, RsBuffer *out)
{
    RsField form = form_of(field);
    gboolean has_default =
        form.fallback && !form.is_list && form.type != RS_FIELD_CELL && form.type != RS_FIELD_REF;
    gboolean is_nullable =
        !form.required && !has_default && g_str_equal(types[form.type].absent, "null");
    rs_buffer_format(out, "'isArray': %s, 'canBeNull': %s, ", form.is_list ? "true" : "false",
                     is_nullable ? "true" : "false");
    write_bound("min", &form, form.min, out);
    write_bound("max", &form, form.max, out);
    rs_buffer_format(out, "'defaultOverride': ");
    if (has_default)
        write_item(NULL, field, form.fallback, TRUE, out);
    else
        rs_buffer_text(out, "null");
    rs_buffer_format(out, ", 'allowedRefs': '%s', 'allowedRefTags': [",
                     form.to ? "OnlyTags" : "Any");
    for (const char *const *kind = form.to; kind && *kind; kind++) {
        g_autofree char *tag = rs_export_identifier(*kind);
        rs_buffer_format(out, kind == form.to ? "'%s'" : ", '%s'", tag);
    }
    rs_buffer_text(out, "], ");
}

static const char *display_mode(const RsLdtkField *field)
{
    RsFieldType type = form_of(field).type;
    if (type == RS_FIELD_CELL)
        return field->declared->type == RS_FIELD_PATH ? "PointPath" : "PointStar";
    if (type == RS_FIELD_REF)
        return "RefLinkBetweenCenters";
    return field->declared ? "NameAndValue" : "Hidden";
}

void rs_ldtk_write_field_defs(const RsLdtkOwner *owner, RsBuffer *out)
{
    for (guint i = 0; i < owner->fields->len; i++) {
        const RsLdtkField *field = owner->fields->pdata[i];
        rs_buffer_format(out, "%s\n   {'identifier': '%s', 'uid': %d, ", i ? "," : "",
                         field->identifier, field->uid);
        write_type(field, out);
        rs_buffer_format(out, field->choices ? ", 'type': 'F_%s(%d)', " : ", 'type': 'F_%s', ",
                         types[form_of(field).type].editor_name,
                         field->choices ? field->choices->uid : 0);
        write_rules(field, out);
        rs_buffer_format(
            out,
            "'doc': null, 'arrayMinLength': null, 'arrayMaxLength': null, 'regex': null, "
            "'acceptFileTypes': null, 'textLanguageMode': null, 'editorDisplayMode': '%s', "
            "'editorDisplayScale': 1, 'editorDisplayPos': 'Above', 'editorDisplayColor': null, "
            "'editorTextSuffix': null, 'editorTextPrefix': null, "
            "'editorLinkStyle': 'StraightArrow', 'editorAlwaysShow': false, "
            "'editorShowInWorld': false, 'editorCutLongValues': true, 'useForSmartColor': false, "
            "'exportToToc': false, 'searchable': true, 'symmetricalRef': false, "
            "'autoChainRef': false, 'allowOutOfLevelRef': false, 'allowedRefsEntityUid': null, "
            "'tilesetUid': null}",
            display_mode(field));
    }
}

/* A ref that names nothing is left out, since loaders fail on one. */
static GStrv list_items(RsExportRoom *export, const RsLdtkField *field, const RsProperty *property)
{
    RsField form = form_of(field);
    GStrv items = property ? rs_field_items(&form, property->text) : g_new0(char *, 1);
    char **kept = items;
    for (char **item = items; *item; item++) {
        if (form.type == RS_FIELD_REF && rs_export_room_entity_place(export, *item) < 0)
            g_free(*item);
        else
            *kept++ = *item;
    }
    *kept = NULL;
    return items;
}

static void write_items(RsExportRoom *export, const RsLdtkField *field, GStrv items,
                        gboolean for_editor, RsBuffer *out)
{
    RsField form = form_of(field);
    gboolean is_list = for_editor || form.is_list;
    rs_buffer_text(out, is_list ? "[" : *items ? "" : types[form.type].absent);
    for (char **item = items; *item; item++) {
        rs_buffer_text(out, item == items ? "" : ", ");
        write_item(export, field, *item, for_editor, out);
    }
    rs_buffer_text(out, is_list ? "]" : "");
}

void rs_ldtk_write_fields(RsExportRoom *export, const RsLdtkOwner *owner,
                          const RsProperty *properties, guint count, RsBuffer *out)
{
    rs_buffer_format(out, "'fieldInstances': [");
    for (guint i = 0; i < owner->fields->len; i++) {
        const RsLdtkField *field = owner->fields->pdata[i];
        guint place = 0;
        while (place < count && !rs_ldtk_field_holds(field, &properties[place]))
            place++;
        g_auto(GStrv) items = list_items(export, field, place < count ? &properties[place] : NULL);
        rs_buffer_format(out, "%s\n    {'__identifier': '%s', ", i ? "," : "", field->identifier);
        write_type(field, out);
        rs_buffer_format(out, ", 'defUid': %d, '__value': ", field->uid);
        write_items(export, field, items, FALSE, out);
        rs_buffer_format(out, ", '__tile': null, 'realEditorValues': ");
        write_items(export, field, items, TRUE, out);
        rs_buffer_text(out, "}");
    }
    rs_buffer_text(out, "]");
}

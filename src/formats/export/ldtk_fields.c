#include "formats/export/ldtk_fields.h"

static const char *const type_names[] = {"String", "Int", "Float", "Bool"};

void rs_ldtk_write_field_defs(const RsLdtkOwner *owner, RsBuffer *out)
{
    for (guint i = 0; i < owner->fields->len; i++) {
        const RsLdtkField *field = owner->fields->pdata[i];
        const char *type = type_names[field->type];
        /* Only LDtk's multi-line text, which games also see as "String", keeps line ends. */
        rs_buffer_format(
            out,
            "%s\n   {'identifier': '%s', 'uid': %d, '__type': '%s', 'type': 'F_%s', "
            "'isArray': false, 'canBeNull': %s, 'doc': null, 'defaultOverride': null, "
            "'arrayMinLength': null, 'arrayMaxLength': null, 'min': null, 'max': null, "
            "'regex': null, 'acceptFileTypes': null, 'textLanguageMode': null, "
            "'editorDisplayMode': 'Hidden', 'editorDisplayScale': 1, 'editorDisplayPos': 'Above', "
            "'editorDisplayColor': null, 'editorTextSuffix': null, 'editorTextPrefix': null, "
            "'editorLinkStyle': 'StraightArrow', 'editorAlwaysShow': false, "
            "'editorShowInWorld': false, 'editorCutLongValues': true, 'useForSmartColor': false, "
            "'exportToToc': false, 'searchable': true, 'symmetricalRef': false, "
            "'autoChainRef': true, 'allowOutOfLevelRef': true, 'allowedRefs': 'OnlySame', "
            "'allowedRefsEntityUid': null, 'allowedRefTags': [], 'tilesetUid': null}",
            i ? "," : "", field->identifier, field->uid, type,
            field->type == RS_VALUE_STRING ? "Text" : type,
            field->type == RS_VALUE_BOOL ? "false" : "true");
    }
}

void rs_ldtk_write_fields(const RsLdtkOwner *owner, const RsProperty *properties, guint count,
                          RsBuffer *out)
{
    rs_buffer_format(out, "'fieldInstances': [");
    for (guint i = 0; i < owner->fields->len; i++) {
        const RsLdtkField *field = owner->fields->pdata[i];
        RsProperty value = {field->name, field->type};
        for (guint p = 0; p < count && !value.text; p++)
            if (g_str_equal(properties[p].name, field->name))
                value.text = properties[p].text;
        const char *type = type_names[field->type];
        rs_buffer_format(out,
                         "%s\n    {'__identifier': '%s', '__type': '%s', 'defUid': %d, '__value': ",
                         i ? "," : "", field->identifier, type, field->uid);
        if (!value.text) {
            rs_buffer_format(out, "%s, '__tile': null, 'realEditorValues': []}",
                             field->type == RS_VALUE_BOOL ? "false" : "null");
            continue;
        }
        rs_export_json_value(&value, out);
        rs_buffer_format(out, ", '__tile': null, 'realEditorValues': [{'id': 'V_%s', 'params': [",
                         type);
        rs_export_json_value(&value, out);
        rs_buffer_text(out, "]}]}");
    }
    rs_buffer_text(out, "]");
}

/* needs-format-2: a line of a format 1 room that reads like one of format 2. */
#include "check/inspection.h"
#include "model/reserved.h"
#include "model/room_header.h"

#define ADVICE "which means nothing to Roomsmith in format 1; if it should, add the line format: 2"

void rs_inspect_format(RsInspection *inspection)
{
    const RsRoom *room = inspection->room;
    if (rs_room_format(room) == 2)
        return;
    RS_ARRAY_EACH (const RsValue, extra, room->extra_keys)
        if (rs_room_header_accepts(room, extra->key, extra->value))
            rs_inspection_report_line(inspection, RS_PROBLEM_NEEDS_FORMAT_2, NULL,
                                      (RsErrorPlace){NULL, extra->line, 1},
                                      "has the key \"%s\", " ADVICE, extra->key);
    RS_ARRAY_EACH (const RsCellProperty, at, room->properties) {
        const RsField *field = rs_reserved_field(at->key);
        g_autofree char *clean = field ? rs_field_clean(field, at->value, NULL) : NULL;
        if (clean)
            rs_inspection_report_line(inspection, RS_PROBLEM_NEEDS_FORMAT_2,
                                      rs_inspection_entity_at(inspection, (RsPoint){at->x, at->y}),
                                      (RsErrorPlace){NULL, at->line, at->column},
                                      "has the property \"%s\", " ADVICE, at->key);
    }
    if (rs_tags_contain(room->tags, RS_PART_TAG))
        rs_inspection_report_line(inspection, RS_PROBLEM_NEEDS_FORMAT_2, NULL, (RsErrorPlace){0},
                                  "has the tag \"" RS_PART_TAG "\", " ADVICE);
}

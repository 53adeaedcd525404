#include "dungeon/manifest.h"

#include "io/buffer.h"

char *rs_manifest_level_file(guint index)
{
    return g_strdup_printf("level-%u.room", index + 1);
}

static void add_room(RsBuffer *out, const RsLevel *level, int node)
{
    const RsLevelRoom *room = &g_array_index(level->rooms, RsLevelRoom, node);
    const RsPlacement *placement = rs_level_placement(level, node);
    rs_buffer_format(out, "{'node': %d, 'room': ", rs_level_number(level, node));
    if (placement->file)
        rs_buffer_json(out, placement->file);
    else
        rs_buffer_text(out, "null");
    RsRect bounds = placement->bounds;
    rs_buffer_format(out, ", 'x': %d, 'y': %d, 'width': %d, 'height': %d", bounds.x, bounds.y,
                     bounds.width, bounds.height);
    gboolean flipped;
    int quarters = rs_level_room_quarters(room, &flipped);
    rs_buffer_format(out, ", 'flipped': %s, 'rotation': %d", flipped ? "true" : "false",
                     90 * quarters);
    if (room->name)
        rs_buffer_format(out, ", 'name': %j", room->name);
    rs_buffer_format(out, ", 'stage': %d, 'tags': [", room->stage);
    for (char **tag = placement->tags; tag && *tag; tag++)
        rs_buffer_format(out, "%s%j", tag == placement->tags ? "" : ", ", *tag);
    rs_buffer_text(out, "]}");
}

static void add_link(RsBuffer *out, const RsLevel *level, const RsLink *link)
{
    rs_buffer_format(out, "{'from': %d, 'to': %d, 'width': %d", rs_level_number(level, link->from),
                     rs_level_number(level, link->to), link->width);
    if (link->kind.lock)
        rs_buffer_format(out, ", 'lock': %j", link->kind.lock);
    if (link->kind.is_one_way)
        rs_buffer_format(out, ", 'one_way': true");
    if (link->kind.is_secret)
        rs_buffer_format(out, ", 'secret': true");
    if (link->kind.is_passage)
        rs_buffer_format(out, ", 'passage': true");
    rs_buffer_format(out, ", 'gate': ");
    rs_buffer_points(out, (RsPoint *)link->gate->data, link->gate->len, (RsPoint){0});
    rs_buffer_format(out, ", 'path': ");
    rs_buffer_points(out, (RsPoint *)link->path->data, link->path->len, (RsPoint){0});
    rs_buffer_text(out, "}");
}

static void add_keys(RsBuffer *out, const RsLevel *level)
{
    rs_buffer_format(out, "      'spent': [");
    for (char **name = level->room->spent; *name; name++)
        rs_buffer_format(out, "%s%j", name == level->room->spent ? "" : ", ", *name);
    rs_buffer_format(out, "],\n      'keys': [");
    for (guint i = 0; i < level->keys->len; i++) {
        const RsLevelKey *key = &g_array_index(level->keys, RsLevelKey, i);
        rs_buffer_format(out, "%s{'key': %j, 'at': [%d, %d]}", i ? ", " : "", key->name, key->at.x,
                         key->at.y);
    }
    rs_buffer_text(out, "],\n");
}

static void add_level(RsBuffer *out, const RsLevel *level, guint index, RsPoint offset)
{
    g_autofree char *file = rs_manifest_level_file(index);
    rs_buffer_format(out, "    {\n      'file': %j,\n      'architect': %j,\n      'theme': %j,\n",
                     file, level->architect, level->theme);
    rs_buffer_format(out, "      'exit': %j,\n      'width': %d,\n      'height': %d,\n",
                     level->room->end_is_amulet ? "amulet" : "stairs", level->room->width,
                     level->room->height);
    rs_buffer_format(out, "      'start': [%d, %d],\n      'end': [%d, %d],\n      'way': %d,\n",
                     level->start.x, level->start.y, level->end.x, level->end.y, level->way);
    if (level->graph >= 0)
        rs_buffer_format(out, "      'graph': %d,\n", level->graph);
    rs_buffer_format(out, "      'offset': [%d, %d],\n      'rooms': [", offset.x, offset.y);
    for (guint i = 0; i < level->rooms->len; i++) {
        rs_buffer_text(out, i ? ",\n        " : "\n        ");
        add_room(out, level, (int)i);
    }
    rs_buffer_format(out, "%s],\n      'links': [", level->rooms->len ? "\n      " : "");
    for (guint i = 0; i < level->links->len; i++) {
        rs_buffer_text(out, i ? ",\n        " : "\n        ");
        add_link(out, level, &g_array_index(level->links, RsLink, i));
    }
    rs_buffer_format(out, "%s],\n", level->links->len ? "\n      " : "");
    add_keys(out, level);
    rs_buffer_format(out, "      'spawns': ");
    rs_buffer_points(out, (RsPoint *)level->spawns->data, level->spawns->len, (RsPoint){0});
    rs_buffer_text(out, "\n    }");
}

GBytes *rs_manifest_print(const RsDungeon *dungeon)
{
    g_auto(RsBuffer) out = {0};
    rs_buffer_format(&out, "{\n  'format': 1,\n  'seed': %u,\n  'levels': [", dungeon->seed);
    for (guint i = 0; i < dungeon->levels->len; i++) {
        rs_buffer_text(&out, i ? ",\n" : "\n");
        add_level(&out, rs_dungeon_level(dungeon, i), i, rs_dungeon_offset(dungeon, i));
    }
    rs_buffer_text(&out, "\n  ]\n}\n");
    return rs_buffer_steal(&out);
}

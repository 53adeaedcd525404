/* A room names tags, parts, and in its pins themes and tiles. */
#include "session/library/references.h"

#include "base/array.h"
#include "io/text.h"
#include "theme/theme.h"

static gboolean follow_tag(const RsRename *tag, RsRoom *room)
{
    if (!tag->from || !rs_tags_contain(room->tags, tag->from))
        return FALSE;
    if (!rs_text_same(tag->from, tag->to) && rs_tags_contain(room->tags, tag->to))
        return rs_room_set_tag(room, tag->from, FALSE);
    for (GStrv own = room->tags; *own; own++)
        if (rs_text_same(*own, tag->from))
            rs_text_set(own, tag->to);
    return TRUE;
}

static char *new_theme_id(const RsReferences *self, const RsTheme *theme)
{
    g_autofree char *path = g_canonicalize_filename(theme->path, NULL);
    g_autofree char *moved = rs_references_moved(self, path);
    g_autofree char *folder = g_path_get_dirname(moved);
    return g_str_equal(path, moved) ? g_strdup(theme->id) : g_path_get_basename(folder);
}

static gboolean follow_pin(const RsReferences *self, RsPin *pin)
{
    RS_PTR_ARRAY_EACH (const RsTheme, theme, self->themes) {
        if (!rs_theme_is_called(theme, pin->theme))
            continue;
        if (self->renames->theme_name) {
            g_autofree char *id = new_theme_id(self, theme);
            return rs_text_set(&pin->theme, id);
        }
        g_autofree char *tile = rs_references_new_tile(self, pin->tile);
        return tile && rs_text_set(&pin->tile, tile);
    }
    return FALSE;
}

static gboolean follow_slot(const RsReferences *self, RsPartSlot *slot)
{
    const RsRename *tag = &self->renames->tag;
    if (slot->tag)
        return tag->from && rs_text_same(slot->tag, tag->from) && rs_text_set(&slot->tag, tag->to);
    g_autofree char *way = rs_references_new_room_way(self, self->change->root, slot->file);
    return way && rs_text_set(&slot->file, way);
}

gboolean rs_references_in_room(const RsReferences *self, RsRoom *room)
{
    gboolean changed = follow_tag(&self->renames->tag, room);
    RS_ARRAY_EACH (RsPin, pin, room->pins)
        changed |= follow_pin(self, pin);
    RS_ARRAY_EACH (RsPartSlot, slot, room->slots)
        changed |= follow_slot(self, slot);
    return changed;
}

/* The bundled rooms that roll, and the parts that they share. */
#include "dungeon/dungeon.h"
#include "model/library.h"
#include "model/parts.h"
#include "support/support.h"

#define MOST_SEEDS 300

START_TEST(they_use_every_part_and_every_way_to_roll)
{
    g_autoptr(RsLibrary) library = rs_library_open(source_path("rooms"), NULL);
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint parts = 0, rolling = 0, modes = 0, tied = 0, weighted = 0;
    for (guint i = 0; i < library->entries->len; i++) {
        g_autoptr(RsRoom) room = rs_library_load_room(rs_library_entry(library, i), NULL);
        parts += room->is_part;
        if (room->is_part || !rs_room_rolls(room))
            continue;
        rolling++;
        g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
        rs_room_list_parts(room, found);
        GHashTableIter each;
        g_hash_table_iter_init(&each, found);
        for (gpointer part; g_hash_table_iter_next(&each, &part, NULL);)
            g_hash_table_add(used, g_strdup(((RsPart *)part)->file));
        RS_ARRAY_EACH (const RsRoll, roll, room->rolls)
            modes |= 1U << roll->mode;
        RS_ARRAY_EACH (const RsObject, object, room->objects) {
            tied += object->when != NULL;
            weighted += strchr(object->kind, '|') != NULL;
        }
    }
    ck_assert_uint_ge(parts, 12);
    ck_assert_uint_eq(g_hash_table_size(used), parts);
    ck_assert_uint_ge(rolling, 15);
    ck_assert_uint_eq(modes, 15);
    ck_assert(tied > 0 && weighted > 0);
}
END_TEST

START_TEST(the_default_dungeon_places_each_of_them)
{
    g_autoptr(RsLibrary) library = rs_library_open(source_path("rooms"), NULL);
    g_autoptr(GHashTable) missing = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < library->entries->len; i++) {
        const RsLibraryEntry *entry = rs_library_entry(library, i);
        g_autoptr(RsRoom) room = rs_library_load_room(entry, NULL);
        if (!room->is_part && rs_room_rolls(room))
            g_hash_table_add(missing, entry->file);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(RsRecipe) recipe = rs_recipe_load(source_path("rooms/default.dungeon.json"), &error);
    assert_ok(error);
    for (guint32 seed = 1; seed <= MOST_SEEDS && g_hash_table_size(missing); seed++) {
        g_autoptr(RsDungeon) dungeon = rs_dungeon_build(recipe, seed, NULL, &error);
        assert_ok(error);
        RS_PTR_ARRAY_EACH (const RsLevel, level, dungeon->levels)
            RS_ARRAY_EACH (const RsPlacement, placement, level->room->placements)
                if (placement->file)
                    g_hash_table_remove(missing, placement->file);
    }
    g_autofree char **files = (char **)g_hash_table_get_keys_as_array(missing, NULL);
    ck_assert_msg(!*files, "%s is never placed", *files);
}
END_TEST

TEST_SUITE(they_use_every_part_and_every_way_to_roll, the_default_dungeon_places_each_of_them)

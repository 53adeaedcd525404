/* cc game.c -o game $(pkg-config --cflags --libs roomsmith) && ./game ROOM THEME RECIPE */
#include <roomsmith.h>
#include <stdio.h>

static void describe(const RoomsmithRoom *room, const RoomsmithTheme *theme)
{
    RoomsmithFinished *finished = roomsmith_resolve(room, theme);
    printf("%dx%d cells\n", roomsmith_room_width(room), roomsmith_room_height(room));

    /* A game would draw every cell's tile from roomsmith_theme_atlas(). This names those of one. */
    const char *name;
    for (int layer = 0; (name = roomsmith_theme_layer_name(theme, layer)); layer++) {
        uint32_t cell = roomsmith_finished_cell(finished, layer, 1, 1);
        const RoomsmithTile *tile = roomsmith_theme_tile(theme, cell);
        if (tile)
            printf("  %s: %s, at %d,%d on the atlas\n", name, tile->name, tile->x, tile->y);
    }
    const RoomsmithEntity *entity;
    for (int i = 0; (entity = roomsmith_finished_entity(finished, i)); i++)
        printf("  %s at %d,%d\n", entity->type, entity->x, entity->y);
    roomsmith_finished_free(finished);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("Usage: game ROOM THEME RECIPE\n", stderr);
        return 2;
    }
    char *error = NULL;
    RoomsmithRoom *room = roomsmith_room_load(argv[1], &error);
    RoomsmithTheme *theme = room ? roomsmith_theme_open(argv[2], &error) : NULL;
    RoomsmithDungeon *dungeon = theme ? roomsmith_dungeon_assemble(argv[3], 7, &error) : NULL;
    int status = dungeon ? 0 : 1;
    if (dungeon) {
        describe(room, theme);
        const RoomsmithRoom *level;
        for (int i = 0; (level = roomsmith_dungeon_level(dungeon, i)); i++) {
            printf("Level %d: ", i + 1);
            describe(level, theme);
        }
    } else {
        fprintf(stderr, "%s\n", error);
    }
    roomsmith_dungeon_free(dungeon);
    roomsmith_theme_free(theme);
    roomsmith_room_free(room);
    roomsmith_free(error);
    return status;
}

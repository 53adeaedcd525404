/* What the files of an import's second step share. */
#pragma once

#include "batch/import.h"
#include "formats/import/signs.h"

/* In import_write.c. Whether the room is a piece with no marker and no object, so is not written.
 */
gboolean rs_import_is_empty_piece(const RsImportRoom *plan, const RsRoom *room);

/* In import_account.c. These count what does not come in of a grid, and of a source, and what comes
 * in only as markers. `legend` may be NULL. */
void rs_import_account_for(const RsSource *source, const RsSourceGrid *grid, const RsLegend *legend,
                           gboolean keeps_art, RsImportReport *report);
void rs_import_account_for_tiles(const RsSource *source, const RsLegend *legend,
                                 RsImportReport *report);
/* Adds notes on ids that differ between the maps, and on signs that are not among `fitted`. */
void rs_import_warn_of_legend(const RsImport *import, const RsLegend *legend, GHashTable *fitted,
                              GPtrArray *notes);

/* In import_rolls.c. `table` has the place in `markers` of each of the source's symbols, or -1. The
 * first is for a room that still has its old markers, and the second for one with its new cells. */
void rs_import_rename_outcomes(RsRoom *room, const int *table, const RsMarkers *markers);
void rs_import_add_rolls(RsRoom *room, const RsImportRoom *plan, const int *table,
                         RsTally *left_out);
/* The rooms (RsImportRoom) that are parts, by the canonical paths of their sources. */
GHashTable *rs_import_list_parts(const RsImport *import);
/* Makes the room's slots name those of `parts` where they land in the folder `out`. */
void rs_import_follow_parts(RsRoom *room, const RsImportRoom *plan, GHashTable *parts,
                            const char *out, RsTally *left_out);

/* In import_objects.c. Gives the room the objects and fields of its part of the map. The room's
 * kinds must be those of rs_import_kinds(). `marks` and `report` may be NULL. */
void rs_import_add_objects(RsRoom *room, const RsImportRoom *plan, const RsMarks *marks,
                           RsImportReport *report);
/* The name of the object's kind. The caller frees it. */
char *rs_import_kind_name(const char *class_name);
gboolean rs_import_is_area(const RsTileMap *map, const RsMapObject *object);
/* All that becomes the object's fields (RsMapProperty): its properties, which the array borrows,
 * and then its name, path and so on, which are added to `made`. */
GPtrArray *rs_import_object_values(const RsTileMap *map, const RsMapLayer *layer,
                                   const RsMapObject *object, GPtrArray *made);
/* Whether a map's property becomes a field of its rooms. */
gboolean rs_import_is_room_value(const RsSourceGrid *grid, const RsMapProperty *property);

/* The object with its kind, place and shape, and no values. */
RsObject rs_import_object_shape(const RsTileMap *map, const RsMapObject *object);
/* The place whose middle is that point of the object. */
RsPlace rs_import_place(const RsTileMap *map, const RsMapObject *object, RsMapPoint point);

/* In import_own.c. Whether one of our exports wrote the object, and it was not added since. */
gboolean rs_import_is_exported(const RsSourceGrid *grid, const RsMapLayer *layer,
                               const RsMapObject *object);
/* Gives the room those of them that were its objects. */
void rs_import_add_exported(RsRoom *room, const RsImportRoom *plan, RsTally *left_out);

/* The points of a polyline, as a path's text. The caller frees it. */
char *rs_import_path_text(const RsTileMap *map, const RsMapObject *line);

/* The fields of an entity in our LDtk and Godot exports: its id, its `object:` line, and its
 * middle and size in pixels, as "x,y w,h". */
#define RS_IMPORT_OWN_ID "roomsmith_id"
#define RS_IMPORT_OWN_LINE "roomsmith_object"
#define RS_IMPORT_OWN_PLACE "roomsmith_place"
/* In import_edits.c. Gives the room the objects that have these, and its fields as they now are.
 * `by_id` holds the map's objects. */
void rs_import_add_edited(RsRoom *room, const RsTileMap *map, GHashTable *by_id, RsTally *left_out);

/* In import_fields.c. A value takes the first of its names whose field accepts it. `attempt` counts
 * from 1, and the caller frees the name. */
char *rs_import_field_name(const char *name, gboolean of_room, int attempt);
/* The property's values as `field` holds them; NULL when it does not accept them. The caller frees
 * it. */
char *rs_import_field_text(const RsField *field, const RsMapProperty *property);
/* One value of a property, as a field writes it. The caller frees it. */
char *rs_import_item_text(RsMapType type, const char *value);
/* `name` with "_" in place of spaces and `forbidden`. The caller frees it. */
char *rs_import_one_word(const char *name, const char *forbidden);

/* In import_kinds.c. `base`, and after it what the sources' objects and fields need besides. */
RsKinds *rs_import_kinds(const RsImport *import, const RsLegend *legend, const RsKinds *base,
                         GError **error);
/* Makes `kinds` the set in force in the folder `out`. A kinds.json that is there keeps its text. */
gboolean rs_import_save_kinds(const RsKinds *kinds, const RsKinds *base, const char *out,
                              GPtrArray *notes, GError **error);

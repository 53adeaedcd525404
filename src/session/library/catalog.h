/* The open library's rooms as a list that every view shares. The list is there at once; the rooms'
 * summaries are read on another thread, and again when a room is edited or its file changes.
 *
 * Signal: "summarised" ()  Rooms came or went, or summaries are different. */
#pragma once

#include "session/library/room_item.h"

#include <gio/gio.h>

typedef struct _RsSession RsSession;

#define RS_TYPE_CATALOG (rs_catalog_get_type())
G_DECLARE_FINAL_TYPE(RsCatalog, rs_catalog, RS, CATALOG, GObject)

/* Read the fields freely; change them through the functions. */
struct _RsCatalog {
    GObject parent;
    RsSession *session;  /* weak: it owns the catalog */
    GListStore *store;   /* RsRoomItem, in the order of their files */
    GPtrArray *items;    /* the same as `store` */
    GHashTable *by_path; /* borrows from `items` */
    char *library_folder;
    char *folder; /* the one being browsed, where new rooms go; as the library lists it */

    GQueue waiting; /* RsRoomItem */
    gboolean reading, has_news;
    gint64 announced;
};

/* It follows `session`, which owns it: see rs_session_catalog(). */
RsCatalog *rs_catalog_new(RsSession *session);

/* The item for a room's path, borrowed; or NULL. */
RsRoomItem *rs_catalog_find(RsCatalog *self, const char *path);

/* How many rooms have not been read yet. */
guint rs_catalog_unread(RsCatalog *self);

/* The items (RsRoomItem, borrowed) of the rooms that can come to the part at `path`. */
GPtrArray *rs_catalog_list_users(RsCatalog *self, const char *path);

/* What a slot of that size can name, upright or on its side: "/" and each part's file from the
 * library's root, then "#" and each of their tags. The array frees them. */
GPtrArray *rs_catalog_list_parts(RsCatalog *self, RsRect slot);

void rs_catalog_set_folder(RsCatalog *self, const char *folder);
/* The folders that can hold rooms, sorted as a tree; "" is the first. The caller frees the list. */
GStrv rs_catalog_list_folders(RsCatalog *self);

/* Asking for files and folders with the system's own dialog. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
    RS_CHOOSE_FILE,
    RS_CHOOSE_FILES,
    RS_CHOOSE_FOLDER,
    RS_CHOOSE_SAVE,
} RsChooseKind;

typedef struct {
    RsChooseKind kind;
    const char *title;
    const char *folder;   /* where it starts, or NULL */
    const char *name;     /* the name that saving suggests, or NULL */
    const char *filter;   /* "Rooms", or NULL to show every file */
    const char *suffixes; /* of that filter, in any letter case: "tmx tmj ldtk" */
} RsChooser;

/* `paths` is NULL-terminated, holds at least one, and is borrowed. */
typedef void (*RsChosenFunc)(const char *const *paths, gpointer data);

/* Opens the dialog over the window of `parent`. `chosen` is not called when it is cancelled, nor
 * once `parent` is gone. */
void rs_chooser_ask(GtkWidget *parent, const RsChooser *choice, RsChosenFunc chosen, gpointer data);

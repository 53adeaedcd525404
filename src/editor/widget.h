/* What every widget of the editor is put together with. */
#pragma once

#include <gtk/gtk.h>

/* Where the files of ui/ are, among the program's resources. */
#define RS_RESOURCES "/app/roomsmith/Roomsmith/"

/* Has a signal of `source` call `handler` with `owner` first, for as long as `owner` lives. */
#define rs_follow(owner, source, signal, handler) \
    g_signal_connect_object((source), (signal), G_CALLBACK(handler), (owner), G_CONNECT_SWAPPED)

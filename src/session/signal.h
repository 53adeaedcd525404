/* Declaring and following signals. */
#pragma once

#include <glib-object.h>

/* For class_init: a signal with no result. The number and types of its arguments follow. */
#define RS_SIGNAL(class, name, ...)                                                      \
    g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, \
                 G_TYPE_NONE, __VA_ARGS__)

/* Has a signal of `source` call `handler` with `owner` first, for as long as `owner` lives. */
#define rs_follow(owner, source, signal, handler) \
    g_signal_connect_object((source), (signal), G_CALLBACK(handler), (owner), G_CONNECT_SWAPPED)

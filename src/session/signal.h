/* Declares a signal without a result, in a class's init function. After its name come the number of
 * its arguments and their types. */
#pragma once

#include <glib-object.h>

#define RS_SIGNAL(class, name, ...)                                                      \
    g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, \
                 G_TYPE_NONE, __VA_ARGS__)

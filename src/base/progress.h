/* How long work tells of its progress. */
#pragma once

#include <glib.h>

/* Called on the thread that does the work. A function that takes one accepts NULL. */
typedef void (*RsProgress)(guint done, guint total, gpointer data);

/* As base/precompiled.h, for the widgets. */
#define _GNU_SOURCE
#include <adwaita.h>

/* Compiled once and put before every file of an optimised build, which halves its time. No file
 * includes it: lint and the sanitizers' build go without, and find a missing include. */
#define _GNU_SOURCE
#include <gio/gio.h>

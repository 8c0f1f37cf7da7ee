/* Files that the build embeds in the program: the Makefile's ASSETS. */
#ifndef BASE_ASSET_H
#define BASE_ASSET_H

#include <glib.h>

/* The embedded file of that name, with a NUL after it, or NULL if there is none. */
GBytes *asset_get(const char *name);

#endif

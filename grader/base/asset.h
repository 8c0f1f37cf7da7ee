/* Files that the build embeds in the program: the Makefile's ASSETS. */
#pragma once

#include <glib.h>

/* The embedded file of that name, with a NUL after it, or NULL if there is none. */
GBytes *asset_get(const char *name);

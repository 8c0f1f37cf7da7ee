/* What the preprocessor makes of one of a student's files. */
#pragma once

#include "run/compile.h"

typedef struct {
    GBytes *text;       /* the whole, with every header, and each #define left in */
    GPtrArray *files;   /* the names of the student's own among them, borrowed */
    GHashTable *lines;  /* "FILE:LINE" to the text made of it, for each of theirs that is in use */
    GHashTable *macros; /* the names of the macros that any other file defines */
} Expansion;

/* The file must have compiled, in the build's dialect and with these flags, which may be NULL. */
Expansion *expansion_new(const Workspace *workspace, const Exercise *exercise, const char *file,
                         const char *flags, const Build *build, GError **error);
void expansion_free(Expansion *expansion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expansion, expansion_free)

/* NULL for a line that is blank, or is left out as one under "#if 0" is. */
const char *expansion_line(const Expansion *expansion, const char *file, int line);

/* From an exercise's files, the student's and the course's, to one checked object. */
#pragma once

#include "run/compile.h"

/* A file that the student must mend sets `refusal`. Only a fault of ours is an error. */
bool build_compile(const Workspace *workspace, const Exercise *exercise, Recipe recipe,
                   Build *build, GError **error);

/* The .c files that it is built from, borrowed: those that the course gives, and the student's. */
GPtrArray *build_files(const Workspace *workspace, const Exercise *exercise);

/* Checks what the compiled object defines and calls. `given` lists names that it need not define,
 * or is NULL. */
bool build_check(const Workspace *workspace, const Exercise *exercise, const GPtrArray *given,
                 Build *build, GError **error);

/* As build_refuse, for a name that nothing defines. */
bool build_refuse_undefined(Build *build, const char *name);

/* causes.c. Gives a refusal the name of its cause, where the tools' own words would mislead. */
void build_name_cause(const Workspace *workspace, const Exercise *exercise, Build *build);

/* From a compiled exercise to a shared object that the harness can load. */
#pragma once

#include "run/build.h"

/* Checks the object, and links it with what it uses and, if asked, with its suites. */
bool build_link(const Workspace *workspace, const Exercise *exercise, bool with_suites,
                Build *build, GError **error);

/* The same for the reference, which the exercise must have. */
bool build_reference(const Workspace *workspace, const Exercise *exercise, Build *build,
                     GError **error);

/* Fills in the file and line of a place that has only an offset in this library. */
void build_locate(const Workspace *workspace, const char *library, Place *place);

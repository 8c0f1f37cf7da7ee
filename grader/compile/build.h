/* From one exercise's file to a shared object that the harness can load. */
#pragma once

#include "compile/workspace.h"
#include "model/trace.h"

typedef struct {
    const char *refusal; /* The id of the finding that says why it was not built, or NULL. */
    char *detail;
    char *excerpt; /* the compiler's errors */
    Place place;
    char *warnings;
    char *compiled; /* the .o file */
    char *library;  /* the .so file */
} Build;

/* A file that the student must mend sets `refusal`. Only a fault of ours is an error. */
bool build_compile(const Workspace *workspace, const Exercise *exercise, Build *build,
                   GError **error);
bool build_link(const Workspace *workspace, const Exercise *exercise, Build *build, GError **error);

/* Sets `refusal` and `detail`, and returns true: the refusal is no error of ours. */
bool build_refuse(Build *build, const char *id, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool build_refuse_undefined(Build *build, const char *name);

/* The suite's object: the one built into the program if the course has not changed its text. */
char *build_suite(const Workspace *workspace, const Exercise *exercise, GError **error);

/* Fills in the file and line of a place that has only an offset. */
void build_locate(const Workspace *workspace, const Build *build, Place *place);

void build_clear(Build *build);

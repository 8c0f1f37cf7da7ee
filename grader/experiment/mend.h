/* Looks for the line to change: a small edit that makes failing cases pass, and breaks none. One
 * that leaves some failing is kept, and the search goes on from it. */
#pragma once

#include "model/change.h"
#include "run/program.h"

typedef struct {
    Change change;
    GPtrArray *cases; /* the program's, in order, as they run after this edit and those before */
} Mend;

typedef struct {
    Program *program;
    const GPtrArray *causes; /* for each, a GPtrArray of the cases that it fails */
    bool is_named;           /* Every cause is understood, so each is mended by itself. */
    bool is_of_design;       /* Each is in the shape of the code, which no small edit changes. */

    GTree *edited; /* It gets each file's text after all the edits. */

    /* Adds memcheck's faults to an edited program's cases. */
    bool (*check_memory)(Program *edited, void *data, GError **error);
    void *data;
} MendRequest;

/* Of Mend: up to three, in the order in which they apply. NULL is an error of ours. */
GPtrArray *program_mend(const MendRequest *request, GError **error);

/* The objects that an exercise is linked with: for each exercise that it uses and really calls, the
 * course's reference, else the built-in one, else the student's own. */
#pragma once

#include "run/build.h"

typedef struct {
    const Workspace *workspace;
    const Exercise *exercise;
    Build *build;     /* It is told what was taken, and refused if nothing could be. */
    bool in_harness;  /* which holds the built-in building blocks */
    GPtrArray *files; /* in the workspace's suites/ */
    GPtrArray *taken; /* of Exercise */
} LinkInputs;

LinkInputs link_inputs_begin(const Workspace *workspace, const Exercise *exercise, Build *build,
                             bool in_harness);

/* Removes the files too. */
void link_inputs_clear(LinkInputs *inputs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LinkInputs, link_inputs_clear)

/* Adds an object of the course's, and all that it calls. */
bool link_inputs_add(LinkInputs *inputs, GBytes *object, GError **error);

/* Adds the working versions of these names, and all that they call. */
bool link_inputs_supply(LinkInputs *inputs, const GPtrArray *needed, GError **error);

/* Cases of any size, for measuring code. They are the same under every seed, and never scored. */
#pragma once

#include "model/case.h"
#include "model/exercise.h"

typedef enum {
    PROBE_LINE, /* The goal is at its far end. */
    PROBE_STAR, /* The start leads to `size` dead ends, and there is no path. */
    PROBE_MESH  /* Three edges leave each node, and there is no path. */
} ProbeShape;

Case *probe_graph(const Exercise *search, ProbeShape shape, int size);

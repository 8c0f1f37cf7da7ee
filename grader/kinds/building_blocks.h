/* What every search may call: the graph's functions, and five exercises that the harness holds. */
#pragma once

#include "model/exercise.h"

/* The suite that `compare` asks for estimates. */
#define HEURISTICS_EXERCISE "heuristics"

typedef struct {
    const char *name;
    const char *functions;
    Container container;
} BuildingBlock;

enum { BUILDING_BLOCK_COUNT = 5 };
extern const BuildingBlock BUILDING_BLOCKS[BUILDING_BLOCK_COUNT];

/* NULL-ended, as is the next. */
char **building_block_names(void);
extern const char *const GRAPH_FUNCTIONS[];

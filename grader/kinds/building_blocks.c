#include "kinds/building_blocks.h"

const char *const GRAPH_FUNCTIONS[] = {"graph_node_count",
                                       "graph_edge_count",
                                       "graph_degree",
                                       "graph_edge",
                                       "graph_estimate",
                                       "graph_visit",
                                       NULL};

const BuildingBlock BUILDING_BLOCKS[BUILDING_BLOCK_COUNT] = {
    {"queue", "queue_new queue_free queue_is_empty queue_push queue_pop", CONTAINER_OLDEST},
    {"stack", "stack_new stack_free stack_is_empty stack_push stack_pop", CONTAINER_NEWEST},
    {"path", "path_from_parents", CONTAINER_NONE},
    {"pqueue", "pqueue_new pqueue_free pqueue_is_empty pqueue_push pqueue_pop", CONTAINER_LOWEST},
    {HEURISTICS_EXERCISE,
     "heuristic_manhattan heuristic_euclidean heuristic_chebyshev heuristic_octile",
     CONTAINER_NONE},
};

char **building_block_names(void) {
    char **names = g_new0(char *, G_N_ELEMENTS(BUILDING_BLOCKS) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(BUILDING_BLOCKS); i++) {
        names[i] = g_strdup(BUILDING_BLOCKS[i].name);
    }
    return names;
}

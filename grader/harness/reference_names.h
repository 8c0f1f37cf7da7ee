/* The reference's building blocks are compiled into the harness under these names, and hidden.
 * Student code reaches them only through the checks in blocks.c. */
#pragma once

#define queue_new built_in_queue_new
#define queue_free built_in_queue_free
#define queue_is_empty built_in_queue_is_empty
#define queue_push built_in_queue_push
#define queue_pop built_in_queue_pop
#define stack_new built_in_stack_new
#define stack_free built_in_stack_free
#define stack_is_empty built_in_stack_is_empty
#define stack_push built_in_stack_push
#define stack_pop built_in_stack_pop
#define pqueue_new built_in_pqueue_new
#define pqueue_free built_in_pqueue_free
#define pqueue_is_empty built_in_pqueue_is_empty
#define pqueue_push built_in_pqueue_push
#define pqueue_pop built_in_pqueue_pop
#define path_from_parents built_in_path_from_parents
#define heuristic_manhattan built_in_heuristic_manhattan
#define heuristic_euclidean built_in_heuristic_euclidean
#define heuristic_chebyshev built_in_heuristic_chebyshev
#define heuristic_octile built_in_heuristic_octile

/* The reference's building blocks are compiled into the harness under these names, and hidden.
 * Student code reaches them only through the checks in blocks.c. */
#pragma once

#define queue_new reference_queue_new
#define queue_free reference_queue_free
#define queue_is_empty reference_queue_is_empty
#define queue_push reference_queue_push
#define queue_pop reference_queue_pop
#define stack_new reference_stack_new
#define stack_free reference_stack_free
#define stack_is_empty reference_stack_is_empty
#define stack_push reference_stack_push
#define stack_pop reference_stack_pop
#define pqueue_new reference_pqueue_new
#define pqueue_free reference_pqueue_free
#define pqueue_is_empty reference_pqueue_is_empty
#define pqueue_push reference_pqueue_push
#define pqueue_pop reference_pqueue_pop
#define path_from_parents reference_path_from_parents
#define heuristic_manhattan reference_heuristic_manhattan
#define heuristic_euclidean reference_heuristic_euclidean
#define heuristic_chebyshev reference_heuristic_chebyshev
#define heuristic_octile reference_heuristic_octile

/* The building blocks, for student code: the reference's, behind checks of their arguments. */
#include "exercises/include/heuristics.h"
#include "exercises/include/path.h"
#include "exercises/include/pqueue.h"
#include "exercises/include/queue.h"
#include "exercises/include/stack.h"
#include "harness/calls.h"
#include "harness/heap.h"
#include "harness/stop.h"

#include <dlfcn.h>
#include <math.h>
#include <string.h>

#define BLOCK_FUNCTIONS(each)                                                                      \
    each(queue_new) each(queue_free) each(queue_is_empty) each(queue_push) each(queue_pop)         \
        each(stack_new) each(stack_free) each(stack_is_empty) each(stack_push) each(stack_pop)     \
            each(pqueue_new) each(pqueue_free) each(pqueue_is_empty) each(pqueue_push)             \
                each(pqueue_pop) each(path_from_parents) each(heuristic_manhattan)                 \
                    each(heuristic_euclidean) each(heuristic_chebyshev) each(heuristic_octile)

/* Each is called through a pointer, which starts at the built-in version. */
#define DECLARE(function)                                                                          \
    extern __typeof__(function) built_in_##function;                                               \
    static __typeof__(function) *reference_##function = built_in_##function;
BLOCK_FUNCTIONS(DECLARE)

static void take(void *pointer, void *found) {
    if (found != NULL) {
        memcpy(pointer, &found, sizeof found);
    }
}

void blocks_take_from(void *object) {
#define TAKE(function) take(&reference_##function, dlsym(object, OWN_BLOCK #function));
    BLOCK_FUNCTIONS(TAKE)
}

/* What the reference allocates meanwhile is charged to the student's line. */
#define ON_BEHALF_OF_CALLER(statement)                                                             \
    do {                                                                                           \
        harness.caller = __builtin_return_address(0);                                              \
        statement;                                                                                 \
        harness.caller = NULL;                                                                     \
    } while (0)

static void check_container(const char *function, const void *container) {
    if (container == NULL) {
        stop_case(END_BAD_ARGUMENT, 0, "%s was given NULL", function);
    }
    count_call();
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type takes no parentheses
#define CONTAINER(Type, name)                                                                      \
    EXPORT Type *name##_new(void) {                                                                \
        Type *name = NULL;                                                                         \
        ON_BEHALF_OF_CALLER(name = reference_##name##_new());                                      \
        return name;                                                                               \
    }                                                                                              \
    EXPORT void name##_free(Type *name) {                                                          \
        if (name != NULL && (under_memcheck() || heap_may_free(name))) {                           \
            reference_##name##_free(name);                                                         \
        }                                                                                          \
    }                                                                                              \
    EXPORT bool name##_is_empty(const Type *name) {                                                \
        check_container(__func__, name);                                                           \
        return reference_##name##_is_empty(name);                                                  \
    }                                                                                              \
    EXPORT Node name##_pop(Type *name) {                                                           \
        check_container(__func__, name);                                                           \
        if (reference_##name##_is_empty(name)) {                                                   \
            stop_case(END_BAD_ARGUMENT, 0, "%s was called on an empty " #name, __func__);          \
        }                                                                                          \
        return reference_##name##_pop(name);                                                       \
    }
// NOLINTEND(bugprone-macro-parentheses)

CONTAINER(Queue, queue)
CONTAINER(Stack, stack)
CONTAINER(PQueue, pqueue)

EXPORT void queue_push(Queue *queue, Node node) {
    check_container(__func__, queue);
    ON_BEHALF_OF_CALLER(reference_queue_push(queue, node));
}

EXPORT void stack_push(Stack *stack, Node node) {
    check_container(__func__, stack);
    ON_BEHALF_OF_CALLER(reference_stack_push(stack, node));
}

EXPORT void pqueue_push(PQueue *pqueue, Node node, double priority) {
    check_container(__func__, pqueue);
    if (isnan(priority)) {
        stop_case(END_BAD_ARGUMENT, 0, "pqueue_push was given a priority that is not a number");
    }
    ON_BEHALF_OF_CALLER(reference_pqueue_push(pqueue, node, priority));
}

/* The links may number the student's own records rather than nodes, so their range is unknown.
 * A cycle shows when the walk meets a landmark that is moved at each power of two. */
static void check_links(const Node *parent, Node start, Node goal) {
    Node landmark = NO_NODE;
    Node node = goal;
    for (unsigned long steps = 1; node != start && node != NO_NODE; steps++) {
        if (node < 0) {
            stop_case(END_BAD_ARGUMENT, 0, "path_from_parents met a parent that is no node");
        }
        if (node == landmark) {
            stop_case(END_PARENT_CYCLE, 0, "%s", "");
        }
        landmark = (steps & (steps - 1)) == 0 ? node : landmark;
        node = parent[node];
    }
}

EXPORT Path path_from_parents(const Node *parent, Node start, Node goal) {
    check_container(__func__, parent);
    if (start < 0 || goal < 0) {
        stop_case(END_BAD_ARGUMENT, 0, "path_from_parents was given start %d and goal %d", start,
                  goal);
    }
    check_links(parent, start, goal);

    Path path;
    ON_BEHALF_OF_CALLER(path = reference_path_from_parents(parent, start, goal));
    return path;
}

#define HEURISTIC(name)                                                                            \
    EXPORT double name(int dx, int dy) {                                                           \
        return reference_##name(dx, dy);                                                           \
    }

HEURISTIC(heuristic_manhattan)
HEURISTIC(heuristic_euclidean)
HEURISTIC(heuristic_chebyshev)
HEURISTIC(heuristic_octile)

/* How one call of student code ended. The harness writes these, and the judge reads them. */
#pragma once

typedef enum {
    END_NONE, /* still running, or never run */
    END_RETURNED,
    END_TEST_FAILED,
    END_CRASH,
    END_EXIT,
    END_ASSERTION,
    END_BAD_ARGUMENT,
    END_PARENT_CYCLE,
    END_ENDLESS, /* past the budget of calls or visits */
    END_MEMORY_LIMIT,
    END_STACK_LIMIT,
    END_ARRAY_OVERRUN,
    END_INVALID_FREE,
    END_STEP_LIMIT,
    END_OUTPUT_LIMIT,
    END_FOLDER_LIMIT, /* on the files that a program writes */
    END_THREAD,
    END_NOT_LOADED,
    END_LAST_FROM_HARNESS = END_NOT_LOADED,

    /* The grader sees these from outside. */
    END_CPU_LIMIT,
    END_WALL_LIMIT,
    END_EXERCISE_LIMIT,
    END_TAMPERED,
    END_COUNT
} Ending;

/* What the harness's own malloc noticed. The case carries on, so it costs only memory points. */
typedef enum {
    HEAP_SOUND,
    HEAP_WRITTEN_AFTER,
    HEAP_WRITTEN_BEFORE,
    HEAP_FREED_WRONGLY,
    HEAP_RETURNED_FREED,
    HEAP_COPIED_OVER_ITSELF,
    STACK_ARRAY_OVERRUN, /* Only a guarded build sees these two. */
    STACK_FRAME_GONE,
    INDEX_OUT_OF_BOUNDS, /* Only a whole program goes on after this. */
    HEAP_STATE_COUNT
} HeapState;

typedef enum {
    PATH_READ, /* NO_PATH too */
    PATH_NOT_FROM_MALLOC,
    PATH_BAD_LENGTH,
    PATH_STATE_COUNT
} PathState;

/* Codes that go with END_STEP_LIMIT. */
enum {
    LOOP_IS_EMPTY = 1,    /* It takes no steps. */
    LOOP_IS_CUT_SHORT = 2 /* It passed a short allowance, and not the course's limit. */
};

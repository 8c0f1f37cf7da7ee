/* What student code may spend. */
#pragma once

#include <stddef.h>

typedef struct {
    int cpu_ms;
    int cpu_ms_per_1000_nodes;
    int wall_ms;
    int exercise_ms;
    int memory_mb;
    int stack_mb;
    int output_bytes;
    int compile_cpu_ms;
    int compile_memory_mb;
} Limits;

/* A limit's key in course.yaml, and the values that it may have. */
typedef struct {
    const char *name;
    size_t offset;
    int usual;
    int least;
    int most;
} LimitKey;

enum { LIMIT_COUNT = sizeof(Limits) / sizeof(int) };
extern const LimitKey LIMIT_KEYS[LIMIT_COUNT];

static inline int *limit_at(const Limits *limits, int index) {
    return (int *)((const char *)limits + LIMIT_KEYS[index].offset);
}

Limits limits_usual(void);

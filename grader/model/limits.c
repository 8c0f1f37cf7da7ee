#include "model/limits.h"

#define LIMIT(name) #name, offsetof(Limits, name)

const LimitKey LIMIT_KEYS[LIMIT_COUNT] = {
    {LIMIT(cpu_ms), 500, 50, 3600000},           {LIMIT(cpu_ms_per_1000_nodes), 500, 0, 3600000},
    {LIMIT(wall_ms), 1000, 50, 3600000},         {LIMIT(exercise_ms), 60000, 50, 86400000},
    {LIMIT(memory_mb), 256, 4, 65536},           {LIMIT(stack_mb), 64, 1, 1024},
    {LIMIT(output_bytes), 2000, 0, 65536},       {LIMIT(compile_cpu_ms), 10000, 1000, 3600000},
    {LIMIT(compile_memory_mb), 512, 128, 65536},
};

Limits limits_usual(void) {
    Limits limits;
    for (int i = 0; i < LIMIT_COUNT; i++) {
        *limit_at(&limits, i) = LIMIT_KEYS[i].usual;
    }
    return limits;
}

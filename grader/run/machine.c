#include "run/machine.h"

#include "base/text.h"

#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>

enum { MEGABYTE = 1 << 20, MOST_WORKERS = 1 << 16, MOST_DESCRIPTORS = 1 << 16 };

typedef struct {
    __rlimit_resource_t resource;
    const char *name;
    rlim_t unit;       /* in which ulimit counts */
    rlim_t low;        /* Under this it is worth naming. */
    rlim_t own;        /* what the grader needs for itself */
    rlim_t per_worker; /* and for each exercise in hand; 0 if they do not share it */
} UserLimit;

#define MB(count) ((rlim_t)(count)*MEGABYTE)

static const UserLimit LIMITS[] = {
    {RLIMIT_NPROC, "processes (ulimit -u", 1, 512, 4, 10},
    {RLIMIT_NOFILE, "open files (ulimit -n", 1, 512, 12, 16},
    {RLIMIT_AS, "memory (ulimit -v", 1024, MB(8192), MB(256), MB(128)},
    {RLIMIT_DATA, "data (ulimit -d", 1024, MB(8192), MB(256), MB(128)},
    {RLIMIT_STACK, "stack (ulimit -s", 1024, MB(1024), 0, 0},
    {RLIMIT_FSIZE, "file size (ulimit -f", 1024, MB(256), 0, 0},
    {RLIMIT_CPU, "processor time (ulimit -t", 1, 3600, 0, 0},
};

bool retry_wait(Retry *retry) {
    static const gulong pauses_ms[] = {0, 20, 100, 400};
    if (retry->pauses == G_N_ELEMENTS(pauses_ms)) {
        return false;
    }

    g_usleep(pauses_ms[retry->pauses++] * 1000);
    return true;
}

static rlim_t hard_limit(__rlimit_resource_t resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_max : RLIM_INFINITY;
}

int machine_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : (int)g_get_num_processors();
}

void machine_prepare(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        struct rlimit limit;
        if (LIMITS[i].per_worker == 0 || getrlimit(LIMITS[i].resource, &limit) != 0) {
            continue;
        }

        /* Valgrind keeps its descriptors at the top of the range, which makes a huge one slow. */
        rlim_t enough = LIMITS[i].resource == RLIMIT_NOFILE ? MOST_DESCRIPTORS : RLIM_INFINITY;
        limit.rlim_cur = MAX(limit.rlim_cur, MIN(limit.rlim_max, enough));
        setrlimit(LIMITS[i].resource, &limit);
    }

    /* Large blocks come and go with every case. Keeping them spares the kernel clearing pages. */
    mallopt(M_MMAP_THRESHOLD, 32 * MEGABYTE);
    mallopt(M_TRIM_THRESHOLD, 128 * MEGABYTE);

    /* A heap for each thread would mean fresh pages for each, and 64 MB of addresses. */
    mallopt(M_ARENA_MAX, hard_limit(RLIMIT_AS) == RLIM_INFINITY ? machine_cores() : 1);
}

int machine_most_workers(void) {
    rlim_t most = MOST_WORKERS;
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        if (LIMITS[i].per_worker > 0) {
            rlim_t spare = MAX(hard_limit(LIMITS[i].resource), LIMITS[i].own) - LIMITS[i].own;
            most = MIN(most, spare / LIMITS[i].per_worker);
        }
    }
    return (int)MAX(most, 1);
}

bool machine_allows_memory(long megabytes) {
    return MIN(hard_limit(RLIMIT_AS), hard_limit(RLIMIT_DATA)) >= MB(megabytes);
}

bool machine_allows_stack(long megabytes) {
    return hard_limit(RLIMIT_STACK) >= MB(megabytes);
}

bool machine_name_limits(GError **error) {
    g_autoptr(GPtrArray) low = texts_new();
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        rlim_t limit = hard_limit(LIMITS[i].resource);
        if (limit < LIMITS[i].low) {
            texts_add(low, "%s %lu)", LIMITS[i].name, (unsigned long)(limit / LIMITS[i].unit));
        }
    }

    bool is_ours = error != NULL && g_error_matches(*error, PATHGRADE_ERROR, ERROR_SYSTEM);
    if (!is_ours || low->len == 0 || strstr((*error)->message, low->pdata[0]) != NULL) {
        return false;
    }

    g_autoptr(GError) cause = g_steal_pointer(error);
    g_autofree char *limits = text_joined(low, ", ");
    return fail_system(error, "%s. The cause may be your limit on %s", g_strchomp(cause->message),
                       limits);
}

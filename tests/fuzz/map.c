/* The input serves as a Moving AI map, and as the queries for a known one. */
#include "course/scenario_file.h"
#include "kinds/presets.h"
#include "support/fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

static void load(char *yaml) {
    g_autoptr(GBytes) source = g_bytes_new_take(yaml, strlen(yaml));
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) known = presets_new();
    g_autoptr(Scenario) scenario = scenario_parse("fuzz.yaml", source, known, &error);
    g_assert((scenario == NULL) == (error != NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int fd = memfd_create("input", 0);
    g_assert_cmpint(write(fd, data, size), ==, (ssize_t)size);
    load(g_strdup_printf("{map: /proc/self/fd/%d, start: [0, 0], goal: [1, 1]}", fd));
    load(g_strdup_printf("{map: tests/data/pond.map, queries: /proc/self/fd/%d}", fd));
    close(fd);
    return 0;
}

#include "run/process.h"

#include <glib.h>
#include <stdlib.h>
#include <unistd.h>

/* Counted from the field after the name, as in proc(5). */
enum {
    FIELD_STATE,
    FIELD_PARENT,
    FIELD_USER_TICKS = 11,
    FIELD_SYSTEM_TICKS,
    FIELD_RESIDENT_PAGES = 21,
    FIELD_COUNT
};

bool process_read_state(pid_t process, ProcessState *state) {
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", process);
    g_autofree char *line = NULL;
    const char *name_end = g_file_get_contents(path, &line, NULL, NULL) ? strrchr(line, ')') : NULL;
    if (name_end == NULL) {
        return false;
    }

    g_auto(GStrv) fields = g_strsplit(name_end + 2, " ", FIELD_COUNT + 1);
    if (g_strv_length(fields) < FIELD_COUNT) {
        return false;
    }

    long ticks_a_second = sysconf(_SC_CLK_TCK);
    state->asleep = strchr("ST", fields[FIELD_STATE][0]) != NULL;
    state->stopped = fields[FIELD_STATE][0] == 'T';
    state->parent = (pid_t)strtol(fields[FIELD_PARENT], NULL, 10);
    state->user_ms = strtol(fields[FIELD_USER_TICKS], NULL, 10) * 1000 / ticks_a_second;
    state->system_ms = strtol(fields[FIELD_SYSTEM_TICKS], NULL, 10) * 1000 / ticks_a_second;
    state->resident_mb =
        strtol(fields[FIELD_RESIDENT_PAGES], NULL, 10) * sysconf(_SC_PAGESIZE) >> 20U;
    return true;
}

/* Runs the compiler or another tool to its end, and believes a failure only on evidence. */
#include "run/machine.h"
#include "run/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_OUTPUT_BYTES = 64 << 10,
    /* A tool is stopped by its CPU limit. Only a machine that has stalled reaches this. */
    STALL_MS = 300000
};

/* How tools tell of a signal or a shortage, even at a line of the student's file. Quoted source is
 * indented, and "virtual memory exhausted" is the limit that we set. */
#define MACHINE_FAULT                                                                              \
    "^(?!\\s|virtual memory exhausted|.*#(?:error|warning)).*"                                     \
    "(?:signal terminated program .*|unable to execute command.*|failed due to signal.*|"          \
    ": '?(?:Broken pipe|No space left on device|Disk quota exceeded|Input/output error|"           \
    "Too many open files(?: in system)?|Resource temporarily unavailable|"                         \
    "Cannot allocate memory)'?)$"

/* Returns whether the output ended. */
static bool collect_output(int fd, GString *output) {
    char buffer[4096];
    while (TEMP_FAILURE_RETRY(poll(&(struct pollfd){fd, POLLIN, 0}, 1, STALL_MS)) == 1) {
        ssize_t count = read(fd, buffer, sizeof buffer);
        if (count <= 0) {
            return count == 0;
        }
        if (output->len < MOST_OUTPUT_BYTES) {
            g_string_append_len(output, buffer, count);
        }
    }

    return false;
}

static long cpu_ms_of(const struct rusage *usage) {
    return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000 +
           (usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1000;
}

static bool check_undisturbed(const char *tool, int status, const GString *output, GError **error) {
    if (WIFSIGNALED(status)) {
        return fail_system(error, "%s was killed (%s)", tool, g_strsignal(WTERMSIG(status)));
    }

    g_autoptr(GRegex) pattern =
        g_regex_new(MACHINE_FAULT, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, output->str, 0, &match)) {
        return true;
    }

    g_autofree char *line = g_match_info_fetch(match, 0);
    return fail_system(error, "the machine kept %s from working: %.300s", tool, line);
}

static bool run_once(const Sandbox *sandbox, ChildSpec spec, ChildResult *result, GError **error) {
    *result = (ChildResult){.output = g_string_new(NULL)};
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0) {
        return fail_system(error, "cannot make a pipe: %s", g_strerror(errno));
    }
    spec.output_fd = output[1];

    pid_t child = child_start(sandbox, &spec, error);
    close(output[1]);

    bool ended = child > 0 && collect_output(output[0], result->output);
    close(output[0]);
    if (child < 0) {
        return false;
    }

    int status = 0;
    struct rusage usage;
    if (!ended || TEMP_FAILURE_RETRY(wait4(child, &status, 0, &usage)) != child) {
        child_kill(child);
        return fail_system(error, "%s made no progress for %d seconds", spec.arguments[0],
                           STALL_MS / 1000);
    }

    result->succeeded = status == 0;
    result->status = WEXITSTATUS(status);
    result->out_of_time = status != 0 && cpu_ms_of(&usage) >= spec.cpu_ms * 9L / 10;
    return result->succeeded || result->out_of_time ||
           check_undisturbed(spec.arguments[0], status, result->output, error);
}

/* Up to the first number: two runs that run out of memory need not do so at the same size. */
static bool fail_alike(const GString *first, const GString *second) {
    size_t length = strcspn(first->str, "0123456789");
    return length == strcspn(second->str, "0123456789") &&
           strncmp(first->str, second->str, length) == 0;
}

bool tool_run(const Sandbox *sandbox, ChildSpec spec, ChildResult *result, GError **error) {
    g_auto(ChildResult) earlier = {0};
    g_autoptr(GError) cause = NULL;
    Retry retry = {0};

    do {
        g_clear_error(&cause);
        child_result_clear(result);
        if (!run_once(sandbox, spec, result, &cause)) {
            continue;
        }

        bool is_repeated = earlier.output != NULL && fail_alike(earlier.output, result->output);
        if (result->succeeded || result->out_of_time || is_repeated || spec.may_fail) {
            return true;
        }

        child_result_clear(&earlier);
        earlier.output = g_steal_pointer(&result->output);
    } while (retry_wait(&retry));

    if (cause == NULL) {
        return fail_system(error, "%s fails in another way each time", spec.arguments[0]);
    }
    return fail_system(error, "%s", cause->message);
}

void child_result_clear(ChildResult *result) {
    if (result->output != NULL) {
        g_string_free(g_steal_pointer(&result->output), TRUE);
    }
}

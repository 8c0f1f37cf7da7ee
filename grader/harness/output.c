/* Printing is harmless. It goes straight into the log, so it survives a crash, and once the cap
 * is reached it costs next to nothing. */
#include "harness/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static OutputUse current_use = OUTPUT_DROPPED;

/* NULL unless others stand in their place. */
static FILE *libc_stdout;
static FILE *libc_stderr;

static bool is_capturing(void) {
    return libc_stdout != NULL;
}

static bool is_dropping(void) {
    return current_use == OUTPUT_DROPPED ||
           (current_use == OUTPUT_KEPT && harness.record->output_cut);
}

static size_t append(char *text, size_t used, size_t capacity, const char *bytes, size_t size) {
    size_t taken = size < capacity - used ? size : capacity - used;
    memcpy(text + used, bytes, taken);
    return taken;
}

static ssize_t capture(void *cookie __attribute__((unused)), const char *bytes, size_t size) {
    Record *record = harness.record;
    if (is_dropping()) {
        return (ssize_t)size;
    }
    if (current_use == OUTPUT_AS_DETAIL) {
        append(record->detail, strlen(record->detail), sizeof record->detail - 1, bytes, size);
        return (ssize_t)size;
    }

    size_t taken = append((char *)(record + 1), (size_t)record->output_length,
                          (size_t)harness.plan->output_bytes, bytes, size);
    record->output_length += (int32_t)taken;
    record->output_cut = taken < size;
    return (ssize_t)size;
}

static FILE *output_open(void) {
    FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = capture});
    return stream != NULL && setvbuf(stream, NULL, _IONBF, 0) == 0 ? stream : NULL;
}

bool output_capture(void) {
    libc_stdout = stdout;
    libc_stderr = stderr;
    stdout = output_open();
    stderr = output_open();
    return stdout != NULL && stderr != NULL;
}

void output_release(void) {
    stdout = libc_stdout;
    stderr = libc_stderr;
    libc_stdout = libc_stderr = NULL;
}

void output_use(OutputUse use) {
    if (is_capturing()) {
        (void)fflush(stdout); /* The student may have given it a buffer. */
    }
    current_use = use;
}

static __attribute__((format(printf, 2, 0))) int print(FILE *stream, const char *format,
                                                       va_list arguments) {
    bool skipped = is_capturing() && is_dropping() && (stream == stdout || stream == stderr);
    return skipped ? (int)strlen(format) : vfprintf(stream, format, arguments);
}

EXPORT int printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = print(stdout, format, arguments);
    va_end(arguments);
    return count;
}

EXPORT int fprintf(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = print(stream, format, arguments);
    va_end(arguments);
    return count;
}

EXPORT ssize_t write(int fd, const void *bytes, size_t size) {
    bool prints = is_capturing() && (fd == STDOUT_FILENO || fd == STDERR_FILENO);
    return prints ? capture(NULL, bytes, size) : syscall(SYS_write, fd, bytes, size);
}

/* Only a whole program may write a file. In other code a debugging log counts as printing. */
EXPORT FILE *fopen(const char *path, const char *mode) {
    bool writes = path != NULL && (mode[0] == 'w' || mode[0] == 'a');
    if (writes && is_capturing() && strchr(path, '/') == NULL) {
        return output_open();
    }

    /* Opening a terminal again does not empty it, and a program's output stands for one. */
    return fopen64(path, writes && strcmp(path, "/dev/stdout") == 0 ? "a" : mode);
}

/* libc cannot reopen a stream that captures. */
EXPORT FILE *freopen(const char *path, const char *mode, FILE *stream) {
    if (is_capturing()) {
        errno = ENOENT;
        return NULL;
    }
    return freopen64(path, mode, stream);
}

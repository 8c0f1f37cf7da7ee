#include "harness/files.h"

#include "harness/output.h"
#include "harness/state.h"
#include "harness/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_FILES = 128, MOST_OPEN = 32, LONGEST_NAME = 200, FIRST_DESCRIPTOR = 100 };
enum { MOST_WRITTEN_FILES = 8, WRITTEN_FILE_BYTES = 4 << 20 };

typedef struct {
    char name[LONGEST_NAME]; /* "" once it is removed */
    char *bytes;
    size_t size;
    bool is_writable; /* Else the bytes are the plan's. */
} File;

typedef struct {
    File *file; /* NULL if the slot is free */
    size_t position;
    bool appends;
    bool writes;
    FILE *stream; /* or NULL */
} Handle;

static File files[MOST_FILES];
static int file_count;
static int written_count;
static Handle handles[MOST_OPEN]; /* The first is standard input. */
static size_t output_room;
static FILE *usual_stdout;
static bool has_muted_stderr;

static bool is_a_program(void) {
    return file_count > 0;
}

static File *find(const char *path) {
    path += strncmp(path, "./", 2) == 0 ? 2 : 0;

    for (int i = 0; i < file_count; i++) {
        if (path[0] != '\0' && strcmp(files[i].name, path) == 0) {
            return &files[i];
        }
    }
    return NULL;
}

static File *add_file(const char *path) {
    path += strncmp(path, "./", 2) == 0 ? 2 : 0;
    if (file_count == MOST_FILES || strlen(path) >= LONGEST_NAME) {
        return NULL;
    }

    File *file = &files[file_count++];
    *file = (File){0};
    memcpy(file->name, path, strlen(path));
    return file;
}

static bool make_writable(File *file) {
    if (file->is_writable) {
        return true;
    }

    bool fits = written_count < MOST_WRITTEN_FILES && file->size <= WRITTEN_FILE_BYTES;
    char *room = fits ? mmap(NULL, WRITTEN_FILE_BYTES, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                      : MAP_FAILED;
    if (room == MAP_FAILED) {
        return false;
    }

    file->bytes = file->size > 0 ? memcpy(room, file->bytes, file->size) : room;
    file->is_writable = true;
    written_count++;
    return true;
}

static Handle *open_handle(const char *path, int flags) {
    File *file = find(path);
    bool writes = (flags & O_ACCMODE) != O_RDONLY;
    if (file == NULL && (flags & O_CREAT) != 0 && path[0] != '/' && strstr(path, "..") == NULL) {
        file = add_file(path);
    }

    errno = file == NULL ? ENOENT : ENOSPC;
    for (int i = 1; file != NULL && i < MOST_OPEN; i++) {
        if (handles[i].file == NULL && (!writes || make_writable(file))) {
            file->size = (flags & O_TRUNC) != 0 ? 0 : file->size;
            handles[i] =
                (Handle){.file = file, .appends = (flags & O_APPEND) != 0, .writes = writes};
            errno = 0;
            return &handles[i];
        }
    }
    return NULL;
}

static ssize_t read_handle(void *cookie, char *to, size_t size) {
    Handle *handle = cookie;
    size_t left = handle->position < handle->file->size ? handle->file->size - handle->position : 0;

    size = size < left ? size : left;
    memcpy(to, handle->file->bytes + handle->position, size);
    handle->position += size;
    return (ssize_t)size;
}

static ssize_t write_handle(void *cookie, const char *bytes, size_t size) {
    Handle *handle = cookie;
    File *file = handle->file;
    handle->position = handle->appends ? file->size : handle->position;
    if (!handle->writes || handle->position > WRITTEN_FILE_BYTES ||
        size > WRITTEN_FILE_BYTES - handle->position) {
        errno = handle->writes ? ENOSPC : EBADF;
        return 0;
    }

    memcpy(file->bytes + handle->position, bytes, size);
    handle->position += size;
    file->size = handle->position > file->size ? handle->position : file->size;
    return (ssize_t)size;
}

static int seek_handle(void *cookie, off64_t *offset, int whence) {
    Handle *handle = cookie;
    size_t from = whence == SEEK_SET   ? 0
                  : whence == SEEK_CUR ? handle->position
                                       : handle->file->size;

    *offset += (off64_t)from;
    handle->position = *offset >= 0 ? (size_t)*offset : handle->position;
    return *offset >= 0 ? 0 : -1;
}

static int close_handle(void *cookie) {
    *(Handle *)cookie = (Handle){0};
    return 0;
}

static FILE *open_stream(Handle *handle, const char *mode) {
    static const cookie_io_functions_t functions = {read_handle, write_handle, seek_handle,
                                                    close_handle};
    return handle != NULL ? handle->stream = fopencookie(handle, mode, functions) : NULL;
}

static ssize_t write_answer(void *cookie __attribute__((unused)), const char *bytes, size_t size) {
    Record *record = harness.record;
    size_t used = (size_t)record->answer_bytes;
    size_t taken = size < output_room - used ? size : output_room - used;

    memcpy((char *)record_visits() + used, bytes, taken);
    record->answer_bytes += (int32_t)taken;
    record->answer_length = (record->answer_bytes + 3) / 4;
    if (taken < size) {
        stop_case(END_OUTPUT_LIMIT, 0, "%s", "");
    }

    if (harness.take_moment != NULL) {
        harness.take_moment(MOMENT_PRINT);
    }
    return (ssize_t)size;
}

static int forget_stdout(void *cookie __attribute__((unused))) {
    stdout = usual_stdout;
    return 0;
}

void files_begin(const PlanFile *given, int count, size_t most_output) {
    file_count = written_count = 0;
    for (int i = 0; i < count; i++) {
        File *file = add_file(plan_at(given[i].name_at));
        if (file != NULL) {
            file->bytes = (char *)plan_at(given[i].bytes_at);
            file->size = given[i].size;
        }
    }

    handles[0] = (Handle){.file = &files[0]};
    stdin = open_stream(&handles[0], "r");

    output_room = most_output;
    usual_stdout = stdout;
    stdout = fopencookie(NULL, "w",
                         (cookie_io_functions_t){.write = write_answer, .close = forget_stdout});
    (void)setvbuf(stdout, NULL, _IONBF, 0);

    /* Nothing but the notes may be among the printing of a program that takes them. */
    if (harness.plan->takes_notes && !has_muted_stderr) {
        has_muted_stderr = true;
        stderr = fopencookie(NULL, "w", (cookie_io_functions_t){0});
    }
}

void files_end(void) {
    for (int i = 0; i < MOST_OPEN; i++) {
        if (handles[i].stream != NULL) {
            (void)fclose(handles[i].stream);
        }
        handles[i] = (Handle){0};
    }
    if (stdout != usual_stdout) {
        (void)fclose(stdout);
    }

    for (int i = 0; i < file_count; i++) {
        if (files[i].is_writable) {
            munmap(files[i].bytes, WRITTEN_FILE_BYTES);
        }
    }
    file_count = 0;
}

static int flags_of(const char *mode) {
    int access = strchr(mode, '+') != NULL ? O_RDWR : mode[0] == 'r' ? O_RDONLY : O_WRONLY;
    return access | (mode[0] == 'w' ? O_CREAT | O_TRUNC : 0) |
           (mode[0] == 'a' ? O_CREAT | O_APPEND : 0);
}

/* In any other exercise no file can be written, and a debugging log counts as printing. */
EXPORT FILE *fopen(const char *path, const char *mode) {
    bool writes = mode[0] == 'w' || mode[0] == 'a';
    if (!is_a_program()) {
        return writes && strchr(path, '/') == NULL ? output_open() : fopen64(path, mode);
    }
    if (path == NULL) {
        errno = EFAULT;
        return NULL;
    }

    if (writes && harness.plan->takes_notes && strstr(path, NOTES_FILE) != NULL) {
        return output_open();
    }
    return open_stream(
        open_handle(strcmp(path, "/dev/stdin") == 0 ? files[0].name : path, flags_of(mode)), mode);
}

/* libc cannot reopen a stream of ours, so the standard input's handle is pointed elsewhere. */
EXPORT FILE *freopen(const char *path, const char *mode, FILE *stream) {
    File *file = is_a_program() && stream == stdin && path != NULL ? find(path) : NULL;
    if (file == NULL || mode[0] != 'r') {
        errno = ENOENT;
        return NULL;
    }

    handles[0].file = file;
    rewind(stdin);
    return stdin;
}

EXPORT int remove(const char *path) {
    File *file = find(path);
    errno = file == NULL ? ENOENT : errno;
    return file != NULL ? (file->name[0] = '\0') : -1;
}

static Handle *handle_of(int fd) {
    int index = fd == STDIN_FILENO ? 0 : fd > FIRST_DESCRIPTOR ? fd - FIRST_DESCRIPTOR : MOST_OPEN;
    return index < MOST_OPEN && handles[index].file != NULL ? &handles[index] : NULL;
}

EXPORT int open(const char *path, int flags, ...) {
    if (!is_a_program()) {
        return (int)syscall(SYS_openat, AT_FDCWD, path, flags, 0);
    }

    const Handle *handle = open_handle(path, flags);
    return handle != NULL ? FIRST_DESCRIPTOR + (int)(handle - handles) : -1;
}

EXPORT ssize_t read(int fd, void *to, size_t size) {
    return handle_of(fd) != NULL ? read_handle(handle_of(fd), to, size)
                                 : syscall(SYS_read, fd, to, size);
}

EXPORT ssize_t write(int fd, const void *bytes, size_t size) {
    if (fd == STDOUT_FILENO && is_a_program()) {
        return write_answer(NULL, bytes, size);
    }
    if (fd == STDOUT_FILENO || fd == STDERR_FILENO) {
        return output_write(bytes, size);
    }
    return handle_of(fd) != NULL ? write_handle(handle_of(fd), bytes, size)
                                 : syscall(SYS_write, fd, bytes, size);
}

EXPORT off_t lseek(int fd, off_t offset, int whence) {
    off64_t place = offset;
    if (handle_of(fd) == NULL) {
        return syscall(SYS_lseek, fd, offset, whence);
    }
    return seek_handle(handle_of(fd), &place, whence) == 0 ? place : -1;
}

EXPORT int close(int fd) {
    return handle_of(fd) != NULL && fd != STDIN_FILENO ? close_handle(handle_of(fd))
                                                       : (int)syscall(SYS_close, fd);
}

#include "harness/streams.h"

#include "harness/stop.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

/* Our own copies lie above the descriptors that a program's first files get. */
enum { STREAM_COUNT = 3, LOWEST_COPY = 16 };

static int copies[STREAM_COUNT];
static int first_free;
static off_t answer_room;

static struct stat status_of(int fd) {
    struct stat status = {0};
    fstat(fd, &status);
    return status;
}

static int lowest_free_descriptor(void) {
    int fd = dup(copies[STDIN_FILENO]);
    close(fd);
    return fd;
}

bool streams_make(void) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        int fd = memfd_create("stream", 0);
        copies[stream] = fcntl(fd, F_DUPFD, LOWEST_COPY);

        /* Appending keeps what the program wrote by another name, such as /dev/stdout. */
        bool is_made = copies[stream] >= 0 && dup2(fd, stream) == stream && close(fd) == 0 &&
                       fcntl(stream, F_SETFL, O_APPEND) == 0;
        if (!is_made) {
            return false;
        }
    }
    return true;
}

bool streams_begin(const PlanCase *plan) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (ftruncate(copies[stream], 0) != 0) {
            return false;
        }
    }

    answer_room = (off_t)plan->visit_cap * (off_t)sizeof(Node);
    first_free = lowest_free_descriptor();

    int input = copies[STDIN_FILENO];
    return write(input, plan_at(plan->input_at), (size_t)plan->input_count) == plan->input_count &&
           lseek(input, 0, SEEK_SET) == 0;
}

static int32_t read_back(int stream, void *to, off_t room) {
    ssize_t size = pread(copies[stream], to, (size_t)room, 0);
    return size > 0 ? (int32_t)size : 0;
}

void streams_collect(void) {
    Record *record = harness.record;
    if (under_memcheck()) {
        return; /* That run decides nothing but memory. */
    }

    record->answer_bytes = read_back(STDOUT_FILENO, record_visits(), answer_room);
    record->answer_length = (record->answer_bytes + 3) / 4;
    record->output_length = read_back(STDERR_FILENO, record + 1, harness.plan->output_bytes);
    record->output_cut = status_of(copies[STDERR_FILENO]).st_size > record->output_length;
}

int streams_printed(void) {
    return (int)status_of(copies[STDOUT_FILENO]).st_size + (int)__fpending(stdout);
}

void streams_check_room(void) {
    if (status_of(copies[STDOUT_FILENO]).st_size > answer_room) {
        stop_case(END_OUTPUT_LIMIT, 0, "%s", "");
    }

    /* Standard error is not judged, so what will not be shown is only dropped. */
    off_t shown = harness.plan->output_bytes + 1;
    if (status_of(copies[STDERR_FILENO]).st_size > shown) {
        (void)!ftruncate(copies[STDERR_FILENO], shown);
    }
}

bool streams_errors_are_full(void) {
    return status_of(copies[STDERR_FILENO]).st_size > (off_t)MOST_WRITTEN_MB << 20U;
}

static bool reset(FILE *stream, int fd) {
    if (fileno(stream) != fd || status_of(fd).st_ino != status_of(copies[fd]).st_ino ||
        fwide(stream, 0) > 0) {
        return false;
    }

    /* Going unbuffered drops any buffer that the program gave it, which may be gone by now. */
    __fpurge(stream);
    clearerr(stream);
    return setvbuf(stream, NULL, _IONBF, 0) == 0;
}

/* Many programs leave their files for exit to close. Only libc knows which those are. */
static void close_files_left_open(void) {
    static FILE **all_streams;
    all_streams = all_streams != NULL ? all_streams : dlsym(RTLD_NEXT, "_IO_list_all");

    for (FILE *stream = all_streams != NULL ? *all_streams : NULL, *next = NULL; stream != NULL;
         stream = next) {
        next = stream->_chain;
        if (fileno(stream) >= STREAM_COUNT) {
            (void)fclose(stream);
        }
    }
}

bool streams_reset(void) {
    static char buffers[2][BUFSIZ];
    close_files_left_open();
    return lowest_free_descriptor() == first_free && reset(stdin, STDIN_FILENO) &&
           reset(stdout, STDOUT_FILENO) && reset(stderr, STDERR_FILENO) &&
           setvbuf(stdin, buffers[0], _IOFBF, BUFSIZ) == 0 &&
           setvbuf(stdout, buffers[1], _IOFBF, BUFSIZ) == 0;
}

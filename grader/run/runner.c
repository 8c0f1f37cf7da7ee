#include "run/runner.h"

#include "memcheck/kit.h"
#include "memcheck/log.h"
#include "run/time_limits.h"

#include <errno.h>
#include <fcntl.h>
#include <libxml/parser.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { VALGRIND_OWN_MB = 2048, MOST_COMPLAINT_BYTES = 600 };

struct Runner {
    const Workspace *workspace;
    bool memcheck;
    bool origins;
    pid_t server;
    int control;
    int complaints; /* what the server itself prints, which is only ever why it failed */
    int xml;
    size_t xml_read_bytes;
    char *version;
};

static pid_t start_native(const Runner *runner, ChildSpec spec, GError **error) {
    const Toolchain *tools = runner->workspace->tools;
    const char *const arguments[] = {tools->harness, NULL};
    spec.arguments = arguments;
    spec.stack_mb = runner->workspace->limits.stack_mb;
    return child_start(tools->sandbox, &spec, error);
}

static pid_t start_valgrind(const Runner *runner, ChildSpec spec, GError **error) {
    const Toolchain *tools = runner->workspace->tools;
    const Limits *limits = &runner->workspace->limits;
    g_autofree char *stack = g_strdup_printf("--main-stacksize=%ld", (long)limits->stack_mb << 20U);
    g_autofree char *frame = g_strdup_printf("--max-stackframe=%ld", (long)limits->stack_mb << 20U);
    g_autofree char *kit = g_path_get_dirname(tools->harness);
    g_autofree char *rehearsal = g_build_filename(kit, REHEARSAL_LIBRARY, NULL);
    const char *const arguments[] = {
        tools->valgrind, "--tool=memcheck", "--command-line-only=yes", "--xml=yes", "--xml-fd=4",
        "--error-limit=no", runner->origins ? "--track-origins=yes" : "--track-origins=no",
        "--show-leak-kinds=definite", "--errors-for-leak-kinds=definite",
        /* The harness's malloc counts blocks, and memcheck replaces libc's beneath it. */
        "--soname-synonyms=somalloc=nouserintercepts",
        /* None of these is needed, and each costs time. */
        "--vgdb=no", "--read-inline-info=no", "--run-libc-freeres=no", "--run-cxx-freeres=no",
        stack, frame, tools->harness, rehearsal, NULL};
    const char *const readable[] = {kit, "/proc", "/usr/share/valgrind", NULL};

    spec.arguments = arguments;
    spec.readable = readable;
    spec.writable = runner->workspace->made;
    spec.memory_mb = VALGRIND_OWN_MB + 4 * limits->memory_mb + 2 * limits->stack_mb;
    spec.passed_fds[1] = runner->xml;
    xmlInitParser();
    return child_start(tools->sandbox, &spec, error);
}

Runner *runner_start(const Workspace *workspace, RunMode mode, GError **error) {
    bool memcheck = mode != RUN_NATIVE;
    g_autoptr(Runner) runner = g_new0(Runner, 1);
    int ends[2] = {-1, -1};
    *runner = (Runner){.workspace = workspace,
                       .memcheck = memcheck,
                       .origins = mode == RUN_ORIGINS,
                       .complaints = memfd_create("complaints", MFD_CLOEXEC),
                       .xml = memfd_create("memcheck", MFD_CLOEXEC)};

    bool ready = runner->complaints >= 0 && runner->xml >= 0 &&
                 socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0;
    runner->control = ends[0];
    if (!ready) {
        return fail_system(error, "cannot start the harness: %s", g_strerror(errno));
    }

    ChildSpec spec = {.folder = workspace->made,
                      .is_harness = true,
                      .output_fd = runner->complaints,
                      .passed_fds = {ends[1]}};

    runner->server =
        memcheck ? start_valgrind(runner, spec, error) : start_native(runner, spec, error);
    close(ends[1]);
    return runner->server > 0 ? g_steal_pointer(&runner) : NULL;
}

void runner_stop(Runner *runner) {
    if (runner->server > 0) {
        child_kill(runner->server);
    }

    close(runner->control);
    close(runner->complaints);
    close(runner->xml);
    g_free(runner->version);
    g_free(runner);
}

const char *runner_valgrind_version(const Runner *runner) {
    return runner->version;
}

static void fail_with_complaint(const Runner *runner, GError **error) {
    char bytes[MOST_COMPLAINT_BYTES + 1] = "";
    if (pread(runner->complaints, bytes, MOST_COMPLAINT_BYTES, 0) <= 0) {
        g_strlcpy(bytes, "it gave no reason, and may be short of memory or under a ulimit",
                  sizeof bytes);
    }

    g_autofree char *complaint = g_strstrip(text_safe_line(bytes));
    fail_system(error, "%s failed: %s. Try: pathgrade doctor",
                runner->memcheck ? "valgrind" : "the harness", complaint);
}

/* A file in memory whose size is fixed. Its contents are fixed too, if they are given. F_SEAL_WRITE
 * would fail whenever the kernel happens to be moving one of the pages. */
static int sealed_file(const void *contents, size_t size) {
    int fd = memfd_create("pathgrade", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    int seals =
        F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL | (contents != NULL ? F_SEAL_FUTURE_WRITE : 0);
    bool filled = contents != NULL ? write(fd, contents, size) == (ssize_t)size
                                   : ftruncate(fd, (off_t)size) == 0;

    if (!filled || fcntl(fd, F_ADD_SEALS, seals) != 0) {
        int cause = errno;
        close(fd);
        errno = cause;
        return -1;
    }
    return fd;
}

static bool send_request(const Runner *runner, const int fds[2]) {
    union {
        char bytes[CMSG_SPACE(2 * sizeof(int))];
        struct cmsghdr header;
    } control = {{0}};
    control.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(2 * sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(control.bytes + CMSG_LEN(0), fds, 2 * sizeof(int));

    struct iovec data = {"!", 1};
    struct msghdr message = {.msg_iov = &data,
                             .msg_iovlen = 1,
                             .msg_control = control.bytes,
                             .msg_controllen = sizeof control.bytes};
    return sendmsg(runner->control, &message, MSG_NOSIGNAL) == 1;
}

static bool read_memcheck_log(Runner *runner, const Job *job, GPtrArray *traces) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(runner->xml, FALSE, NULL);
    const char *xml = file != NULL ? g_mapped_file_get_contents(file) : NULL;
    size_t size = file != NULL ? g_mapped_file_get_length(file) : 0;
    if (xml == NULL || size <= runner->xml_read_bytes) {
        return false; /* Every case leaves its mark, so memcheck cannot have been watching. */
    }
    if (runner->version == NULL) {
        runner->version = memcheck_log_version(xml, size);
    }

    memcheck_log_read(xml + runner->xml_read_bytes, size - runner->xml_read_bytes, job->library,
                      traces);
    runner->xml_read_bytes = size;
    return true;
}

/* The harness records every ending that it sees. This fills in the ones that it could not. */
static void settle_last(Trace *trace, const ChildEnd *end) {
    if (trace->ending != END_NONE) {
        return;
    }
    if (end->limit != END_NONE) {
        trace->ending = end->limit;
        trace->code = end->amount;
        g_array_set_size(trace->visits, 0); /* How far it got differs from run to run. */
    } else {
        trace->ending = end->status < 0 ? END_CRASH : END_EXIT;
        trace->code = ABS(end->status);
        trace->unrecorded = true;
    }
}

static GPtrArray *read_traces(const Job *job, int log_fd, const ChildEnd *end) {
    g_autoptr(GMappedFile) log = g_mapped_file_new_from_fd(log_fd, FALSE, NULL);
    if (log == NULL) {
        return NULL;
    }

    GPtrArray *traces = traces_new();
    log_read(job, g_mapped_file_get_contents(log), g_mapped_file_get_length(log), traces);
    settle_last(g_ptr_array_index(traces, traces->len - 1), end);
    return traces;
}

GPtrArray *runner_run(Runner *runner, const Job *job, long *spent_ms, GError **error) {
    size_t log_bytes = 0;
    g_autoptr(GByteArray) plan =
        plan_write(job, runner->workspace->tools->sandbox->student_filter, &log_bytes);
    const int fds[2] = {sealed_file(plan->data, plan->len), sealed_file(NULL, log_bytes)};

    if (fds[0] < 0 || fds[1] < 0) {
        fail_system(error, "cannot hand the cases to the harness: %s. Try: pathgrade doctor",
                    g_strerror(errno));
        close(MAX(fds[0], fds[1]));
        return NULL;
    }

    TimedChild timed = {runner->control, fds[1], job, runner->memcheck, *spent_ms};
    ChildEnd end = {0};
    bool ran = send_request(runner, fds) && time_child(&timed, &end);
    g_autoptr(GPtrArray) traces = ran ? read_traces(job, fds[1], &end) : NULL;

    close(fds[0]);
    close(fds[1]);
    *spent_ms += end.spent_ms;
    if (traces == NULL) {
        fail_with_complaint(runner, error);
        return NULL;
    }
    if (runner->memcheck && !read_memcheck_log(runner, job, traces)) {
        return fail_system(error, "valgrind failed: it logged nothing. Try: pathgrade doctor");
    }
    return g_steal_pointer(&traces);
}

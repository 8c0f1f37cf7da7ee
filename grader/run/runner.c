#include "run/runner.h"

#include "base/file.h"
#include "base/text.h"
#include "harness/watch_protocol.h"
#include "run/case_folder.h"
#include "run/machine.h"
#include "run/memcheck_kit.h"
#include "run/memcheck_log.h"
#include "run/time_limits.h"

#include <errno.h>
#include <fcntl.h>
#include <libxml/parser.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { VALGRIND_OWN_MB = 2048, MOST_COMPLAINT_BYTES = 600 };

struct Runner {
    const Workspace *workspace;
    bool memcheck;
    bool origins;
    int stack_mb; /* of a native server, which its children inherit */
    pid_t server;
    int control;
    int complaints; /* what the server itself prints, which is only ever why it failed */
    int xml;
    size_t xml_read_bytes;
    char *version;
    char *scratch;          /* the one folder that its children may write in */
    GBytes *program_filter; /* made when it is first needed */
    GError *failure;
};

static pid_t start_native(const Runner *runner, ChildSpec spec, GError **error) {
    const Toolchain *tools = runner->workspace->tools;
    const char *const arguments[] = {tools->harness, NULL};
    const char *const readable[] = {tools->cmocka, NULL};

    spec.arguments = arguments;
    spec.readable = readable;
    spec.stack_mb = runner->stack_mb;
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
        "--sanity-level=0", "--vex-iropt-level=1", "--vex-guest-chase=no",
        "--num-transtab-sectors=4", "--max-threads=4", "--vgdb=no", "--read-inline-info=no",
        "--run-libc-freeres=no", "--run-cxx-freeres=no", stack, frame, tools->harness, rehearsal,
        NULL};
    const char *const readable[] = {kit, tools->cmocka, "/proc", "/usr/share/valgrind", NULL};

    spec.arguments = arguments;
    spec.readable = readable;
    spec.memory_mb = VALGRIND_OWN_MB + 4 * limits->memory_mb + 2 * limits->stack_mb;
    spec.passed_fds[1] = runner->xml;
    xmlInitParser();
    return child_start(tools->sandbox, &spec, error);
}

static void stop_server(Runner *runner) {
    if (runner->server > 0) {
        child_kill(runner->server);
    }

    close(runner->control);
    close(runner->complaints);
    close(runner->xml);
    runner->server = runner->control = runner->complaints = runner->xml = -1;
    runner->xml_read_bytes = 0;
}

static bool start_server(Runner *runner, GError **error) {
    if (!g_file_test(runner->scratch, G_FILE_TEST_IS_DIR) &&
        !sandbox_make_folder(runner->workspace->tools->sandbox, runner->scratch, true, error)) {
        return false;
    }

    int ends[2] = {-1, -1};
    bool ready = (runner->complaints = memfd_create("complaints", MFD_CLOEXEC)) >= 0 &&
                 (runner->xml = memfd_create("memcheck", MFD_CLOEXEC)) >= 0 &&
                 socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0;
    runner->control = ends[0];
    if (!ready) {
        return fail_system(error, "cannot start the harness: %s", g_strerror(errno));
    }

    ChildSpec spec = {.folder = runner->workspace->made,
                      .writable = runner->scratch,
                      .is_harness = true,
                      .output_fd = runner->complaints,
                      .passed_fds = {ends[1]}};

    runner->server =
        runner->memcheck ? start_valgrind(runner, spec, error) : start_native(runner, spec, error);
    close(ends[1]);
    return runner->server > 0;
}

Runner *runner_start(const Workspace *workspace, RunMode mode) {
    Runner *runner = g_new(Runner, 1);
    *runner = (Runner){
        .workspace = workspace,
        .memcheck = mode != RUN_NATIVE,
        .origins = mode == RUN_ORIGINS,
        .stack_mb = workspace->limits.stack_mb,
        .scratch = g_strdup_printf("%s/%08x%08x", workspace->root, g_random_int(), g_random_int()),
        .server = -1,
        .control = -1,
        .complaints = -1,
        .xml = -1};

    if (!start_server(runner, NULL)) {
        stop_server(runner); /* The first run tries again. */
    }
    return runner;
}

void runner_stop(Runner *runner) {
    stop_server(runner);
    g_clear_error(&runner->failure);
    folder_remove(runner->scratch);
    g_free(runner->scratch);
    g_bytes_unref(runner->program_filter);
    g_free(runner->version);
    g_free(runner);
}

const char *runner_valgrind_version(const Runner *runner) {
    return runner->version;
}

static void fail_with_complaint(const Runner *runner, GError **error) {
    char bytes[MOST_COMPLAINT_BYTES + 1] = "";
    const char *said = pread(runner->complaints, bytes, MOST_COMPLAINT_BYTES, 0) > 0 ? bytes : "";

    /* Valgrind confirms the option that the harness changes. */
    const char *confirmation = strstr(said, "Handling new value");
    if (confirmation != NULL) {
        said = confirmation + strcspn(confirmation, "\n");
        said += *said == '\n';
    }

    g_autofree char *complaint = g_strstrip(text_safe_line(said));
    fail_system(error, "%s failed: %s. Try: pathgrade doctor",
                runner->memcheck ? "valgrind" : "the harness",
                complaint[0] != '\0'
                    ? complaint
                    : "it gave no reason, and may be short of memory or processes");
}

/* A file in memory whose size is fixed. Its contents are fixed too, if they are given. F_SEAL_WRITE
 * would fail whenever the kernel happens to be moving one of the pages. */
static int sealed_file(const void *contents, size_t size) {
    int fd = memfd_create("pathgrade", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd < 0) {
        return -1;
    }

    bool filled = contents != NULL ? write(fd, contents, size) == (ssize_t)size
                                   : ftruncate(fd, (off_t)size) == 0;

    /* Older kernels and gVisor lack this seal. Code can then spoil its own copy of the cases. */
    if (filled && contents != NULL) {
        (void)fcntl(fd, F_ADD_SEALS, F_SEAL_FUTURE_WRITE);
    }

    if (!filled || fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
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

    memcheck_log_read(xml + runner->xml_read_bytes, size - runner->xml_read_bytes,
                      &(MemcheckCode){job->library, job->exercise->given, job->excused}, traces);
    runner->xml_read_bytes = size;
    return true;
}

/* The harness records every ending that it sees. This fills in the ones that it could not. */
static void settle_last(Trace *trace, const ChildEnd *end) {
    trace->user_ms = end->user_ms;
    if (trace->ending != END_NONE && end->limit != END_FOLDER_LIMIT) {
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

/* The harness catches these, and checks who sent them. They kill only code that has broken it. */
static bool is_fault(int signal) {
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE || signal == SIGILL ||
           signal == SIGABRT || signal == SIGTRAP || signal == SIGSYS;
}

/* Code is blamed for how it ended only if nothing else can have done that. */
static bool check_own_doing(const Job *job, const LogHeader *log, const Trace *last,
                            const ChildEnd *end, GError **error) {
    const Limits *limits = job->limits;
    bool was_killed = end->status < 0 && end->limit == END_NONE && !is_fault(-end->status);
    bool was_held_up = end->limit != END_NONE && end->was_stopped;
    if ((was_killed || was_held_up) && !log->signalled_itself) {
        return fail_system(error, "something outside the code keeps ending it (%s)",
                           g_strsignal(was_killed ? -end->status : SIGSTOP));
    }

    bool ran_out = last->ending == END_MEMORY_LIMIT || last->ending == END_STACK_LIMIT;
    long needed_mb = address_space_mb(limits->memory_mb, limits->stack_mb, job->static_mb);
    if ((ran_out && !machine_allows_memory(needed_mb)) ||
        (last->ending == END_STACK_LIMIT && !machine_allows_stack(limits->stack_mb))) {
        return fail_system(error,
                           "the code ran out of memory, and had less than the course allows");
    }
    return true;
}

static GBytes *read_moments(const char *area) {
    WatchHeader header;
    memcpy(&header, area, sizeof header);
    return g_bytes_new(area + sizeof header, MIN(header.used_bytes, WATCH_BYTES - sizeof header));
}

static GPtrArray *read_traces(const Job *job, int log_fd, const ChildEnd *end, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(log_fd, FALSE, NULL);
    if (file == NULL) {
        return fail_system(error, "cannot read the harness's log: %s", g_strerror(errno));
    }

    const void *log = g_mapped_file_get_contents(file);
    g_autoptr(GPtrArray) traces = traces_new();
    log_read(job, log, g_mapped_file_get_length(file), traces);

    Trace *last = g_ptr_array_index(traces, traces->len - 1);
    settle_last(last, end);
    if (job->is_watched) {
        last->moments =
            read_moments((const char *)log + g_mapped_file_get_length(file) - WATCH_BYTES);
    }
    return check_own_doing(job, log, last, end, error) ? g_steal_pointer(&traces) : NULL;
}

static bool may_write(const Workspace *workspace) {
    return workspace->is_the_courses || !workspace->tools->sandbox->keeps_programs_from_writing;
}

static bool choose_filter(Runner *runner, const Job *job, GBytes **filter, GError **error) {
    const Workspace *workspace = runner->workspace;
    const Sandbox *sandbox = workspace->tools->sandbox;
    *filter = sandbox->student_filter;
    if (!job->cases[0]->type->is_process || !sandbox->seccomp) {
        return true;
    }

    if (runner->program_filter == NULL) {
        runner->program_filter = filter_for_programs(FILTER_OWN_PID, may_write(workspace));
    }
    *filter = runner->program_filter;
    return *filter != NULL || fail_system(error, "cannot make the system-call filter");
}

static GPtrArray *run_once(Runner *runner, const Job *job, long *spent_ms, GError **error) {
    if (!runner->memcheck && runner->stack_mb != job->limits->stack_mb) {
        runner->stack_mb = job->limits->stack_mb;
        stop_server(runner);
    }
    if (runner->server < 0 && !start_server(runner, error)) {
        return NULL;
    }

    GBytes *filter = NULL;
    if (!choose_filter(runner, job, &filter, error)) {
        return NULL;
    }

    size_t log_bytes = 0;
    g_autoptr(GByteArray) plan = plan_write(job, filter, &log_bytes);
    const int fds[2] = {
        sealed_file(plan->data, plan->len),
        sealed_file(NULL, job->is_watched ? padded_to_8(log_bytes) + WATCH_BYTES : log_bytes)};
    g_autoptr(GPtrArray) traces = NULL;
    TimedChild timed = {runner->control, fds[1], job, runner->memcheck, *spent_ms};
    ChildEnd end = {0};

    if (fds[0] < 0 || fds[1] < 0) {
        fail_system(error, "cannot hand the cases to the harness: %s", g_strerror(errno));
    } else if (!send_request(runner, fds) || !time_child(&timed, &end)) {
        fail_with_complaint(runner, error);
    } else {
        traces = read_traces(job, fds[1], &end, error);
    }

    close(fds[0]);
    close(fds[1]);
    *spent_ms += end.spent_ms;
    if (traces != NULL && runner->memcheck && !read_memcheck_log(runner, job, traces)) {
        return fail_system(error, "valgrind failed: it logged nothing. Try: pathgrade doctor");
    }
    return g_steal_pointer(&traces);
}

/* Nothing that a program writes outlives its run. */
static GPtrArray *run_in_folder(Runner *runner, Job job, long *spent_ms, GError **error) {
    const Workspace *workspace = runner->workspace;
    g_autoptr(GPtrArray) traces = NULL;

    job.scratch = runner->scratch;
    job.case_count = case_folder_cases(&job, may_write(workspace), !runner->memcheck);
    if (sandbox_put_files(workspace->tools->sandbox, job.scratch, job.cases[0]->files, true,
                          error)) {
        traces = run_once(runner, &job, spent_ms, error);
    }
    if (traces != NULL) {
        case_folder_collect(job.scratch, job.cases[0], g_ptr_array_index(traces, 0));
    } else {
        stop_server(runner); /* Its child may still be writing. */
    }
    folder_empty(runner->scratch);

    const Trace *last = traces != NULL ? g_ptr_array_index(traces, traces->len - 1) : NULL;
    if (last != NULL && last->ending == END_CRASH && last->code == SIGSYS &&
        !may_write(workspace)) {
        return fail_system(error, "the program writes or lists files, which cannot be confined "
                                  "without Landlock. \"pathgrade doctor\" says how to mend that, "
                                  "and --unconfined accepts the risk");
    }
    return g_steal_pointer(&traces);
}

GPtrArray *runner_run(Runner *runner, const Job *job, long *spent_ms, GError **error) {
    g_autoptr(GError) cause = NULL;
    bool died_before = false;
    Retry retry = {0};

    do {
        g_clear_error(&cause);
        long total_ms = *spent_ms;
        g_autoptr(GPtrArray) traces = job->cases[0]->type->is_process
                                          ? run_in_folder(runner, *job, &total_ms, &cause)
                                          : run_once(runner, job, &total_ms, &cause);
        if (traces == NULL) {
            stop_server(runner);
            continue;
        }

        /* A death with no word from the harness is believed the second time. */
        const Trace *last = g_ptr_array_index(traces, traces->len - 1);
        if (!last->unrecorded || died_before) {
            *spent_ms = total_ms;
            return g_steal_pointer(&traces);
        }
        died_before = true;
        fail_system(&cause, "the harness ended without a word");
    } while (retry_wait(&retry));

    if (runner->failure == NULL) {
        runner->failure = g_error_copy(cause);
    }
    return fail_system(error, "%s", cause->message);
}

bool runner_take_failure(Runner *runner, GError **error) {
    g_autoptr(GError) failure = g_steal_pointer(&runner->failure);
    return failure == NULL || fail_system(error, "%s", failure->message);
}

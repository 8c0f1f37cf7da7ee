#include "run/sandbox_layers.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPORT_FD = 5, MOST_FILE_MB = 256 };

typedef struct {
    const Sandbox *sandbox;
    const ChildSpec *spec;
    char **environment;
    const void *filter;
    size_t filter_size;
    int rules;
    int report_fd;
    pid_t parent;
} Launch;

/* Sent back over a pipe that a successful exec closes. */
typedef struct {
    const char *step;
    int error;
} Failure;

bool become_unprivileged(void) {
    return syscall(SYS_setgroups, 0, NULL) == 0 &&
           syscall(SYS_setresgid, UNPRIVILEGED_ID, UNPRIVILEGED_ID, UNPRIVILEGED_ID) == 0 &&
           syscall(SYS_setresuid, UNPRIVILEGED_ID, UNPRIVILEGED_ID, UNPRIVILEGED_ID) == 0;
}

static bool detach(Launch *launch) {
    sigset_t none;
    sigemptyset(&none);
    umask(022);
    /* Addresses that repeat make a wild read repeat. Containers may refuse this, which is fine. */
    personality(ADDR_NO_RANDOMIZE);
    return setsid() >= 0 && sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
           signal(SIGPIPE, SIG_DFL) != SIG_ERR && chdir(launch->spec->folder) == 0;
}

static bool limit(int resource, rlim_t wanted) {
    struct rlimit current;
    if (getrlimit((__rlimit_resource_t)resource, &current) != 0) {
        return false;
    }
    current.rlim_cur = current.rlim_max = MIN(wanted, current.rlim_max);
    return setrlimit((__rlimit_resource_t)resource, &current) == 0;
}

static bool set_limits(Launch *launch) {
    const ChildSpec *spec = launch->spec;

    /* The kernel stops a child by a rough count, which runs ahead on a busy machine. The exact one
     * must still show that it had its time. */
    rlim_t cpu_seconds = ((rlim_t)spec->cpu_ms * 5 / 4 + 999) / 1000;
    return limit(RLIMIT_CORE, 0) && limit(RLIMIT_FSIZE, (rlim_t)MOST_FILE_MB << 20U) &&
           (spec->cpu_ms == 0 || limit(RLIMIT_CPU, cpu_seconds)) &&
           (spec->memory_mb == 0 || limit(RLIMIT_AS, (rlim_t)spec->memory_mb << 20U)) &&
           (spec->stack_mb == 0 || limit(RLIMIT_STACK, (rlim_t)spec->stack_mb << 20U));
}

static bool drop_privileges(Launch *launch) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[2] = {{0}};
    return (!launch->sandbox->drops_root || become_unprivileged()) &&
           syscall(SYS_capset, &header, none) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

/* After the change of user, which would clear it. */
static bool die_with_parent(Launch *launch) {
    return prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) == 0 && getppid() == launch->parent;
}

static bool confine_files(Launch *launch) {
    return launch->sandbox->landlock_abi == 0 || landlock_enforce(launch->rules);
}

static bool arrange_descriptors(Launch *launch) {
    const ChildSpec *spec = launch->spec;
    int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (null < 0) {
        return false;
    }

    int wanted[] = {spec->input != NULL ? open(spec->input, O_RDONLY | O_CLOEXEC) : null,
                    spec->output_fd,
                    spec->output_fd,
                    spec->passed_fds[0] != 0 ? spec->passed_fds[0] : null,
                    spec->passed_fds[1] != 0 ? spec->passed_fds[1] : null,
                    launch->report_fd};

    for (int fd = 0; fd <= REPORT_FD; fd++) {
        wanted[fd] = fcntl(wanted[fd], F_DUPFD_CLOEXEC, REPORT_FD + 1);
        if (wanted[fd] < 0) {
            return false;
        }
    }

    for (int fd = 0; fd <= REPORT_FD; fd++) {
        if (dup3(wanted[fd], fd, fd == REPORT_FD ? O_CLOEXEC : 0) < 0) {
            return false;
        }
    }

    launch->report_fd = REPORT_FD;
    closefrom(REPORT_FD + 1);
    return true;
}

static bool filter_calls(Launch *launch) {
    return launch->filter == NULL || filter_enforce(launch->filter, launch->filter_size);
}

static bool execute(Launch *launch) {
    const char *const *arguments = launch->spec->arguments;
    return execve(arguments[0], (char *const *)arguments, launch->environment) == 0;
}

static G_GNUC_NORETURN void become_child(Launch *launch) {
    static const struct {
        const char *name;
        bool (*take)(Launch *launch);
    } steps[] = {{"entering its folder", detach},
                 {"setting its limits", set_limits},
                 {"dropping privileges", drop_privileges},
                 {"tying it to the grader", die_with_parent},
                 {"confining its files", confine_files},
                 {"passing its descriptors", arrange_descriptors},
                 {"filtering its system calls", filter_calls},
                 {"executing it", execute}};
    size_t step = 0;

    while (step + 1 < G_N_ELEMENTS(steps) && steps[step].take(launch)) {
        step++;
    }

    if (step + 1 == G_N_ELEMENTS(steps)) {
        steps[step].take(launch);
    }

    Failure failure = {steps[step].name, errno};
    _exit(write(launch->report_fd, &failure, sizeof failure) < 0 ? 126 : 127);
}

static char **make_environment(const ChildSpec *spec) {
    g_autofree char *folder = g_path_get_dirname(spec->arguments[0]);
    char **environment = g_new0(char *, 5);
    environment[0] = g_strdup_printf("PATH=%s:/usr/bin:/bin", folder);
    environment[1] = g_strdup("LC_ALL=C");
    environment[2] = g_strdup("CCACHE_DISABLE=1"); /* It would want the user's home. */
    environment[3] = spec->writable != NULL ? g_strconcat("TMPDIR=", spec->writable, NULL) : NULL;
    return environment;
}

static pid_t launch_child(Launch *launch, Failure *failure) {
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0) {
        *failure = (Failure){"making a pipe", errno};
        return -1;
    }
    launch->report_fd = report[1];

    /* fork would copy the page tables of a large, threaded program, and stall its other threads.
     * The steps are bare system calls, and change nothing in our memory but `launch`. */
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child == 0) {
        become_child(launch); // NOLINT(clang-analyzer-unix.Vfork)
    }

    *failure = (Failure){"forking", errno};
    close(report[1]);
    if (child > 0 && TEMP_FAILURE_RETRY(read(report[0], failure, sizeof *failure)) != 0) {
        child_kill(child);
        child = -1;
    }

    close(report[0]);
    return child;
}

pid_t child_start(const Sandbox *sandbox, const ChildSpec *spec, GError **error) {
    g_auto(GStrv) environment = make_environment(spec);
    Launch launch = {.sandbox = sandbox,
                     .spec = spec,
                     .environment = environment,
                     .rules = -1,
                     .parent = getpid()};

    if (sandbox->seccomp) {
        launch.filter = g_bytes_get_data(
            spec->is_harness ? sandbox->harness_filter : sandbox->tool_filter, &launch.filter_size);
    }
    if (sandbox->landlock_abi > 0) {
        launch.rules = landlock_rules(sandbox->landlock_abi, spec);
    }

    Failure failure = {"listing the files that it may use", errno};
    bool has_rules = sandbox->landlock_abi == 0 || launch.rules >= 0;
    pid_t child = has_rules ? launch_child(&launch, &failure) : -1;
    if (launch.rules >= 0) {
        close(launch.rules);
    }
    if (child < 0) {
        fail_system(error, "cannot start %s: %s while %s", spec->arguments[0],
                    g_strerror(failure.error), failure.step);
    }
    return child;
}

void child_kill(pid_t child) {
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    (void)TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
}

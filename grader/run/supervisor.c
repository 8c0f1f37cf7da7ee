#include "run/supervisor.h"

#include "base/each.h"
#include "base/file.h"
#include "run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCRATCH_PREFIX "pathgrade-run-"

/* A run holds a lock on its folder, and the folder's mode says that the lock was taken. */
enum { LOCKED_MODE = 0711 };

static int lock_folder(const char *path) {
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

/* Nothing can clean up after SIGKILL, so the next run does. */
static void sweep_abandoned(const char *parent) {
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (!g_str_has_prefix(name, SCRATCH_PREFIX)) {
            continue;
        }

        g_autofree char *path = g_build_filename(parent, name, NULL);
        struct stat status;
        bool is_ours = lstat(path, &status) == 0 && status.st_uid == geteuid() &&
                       (status.st_mode & 0777U) == LOCKED_MODE;
        int lock = is_ours ? lock_folder(path) : -1;

        if (lock >= 0) {
            folder_remove(path);
            close(lock);
        }
    }
}

static char *make_scratch(const Sandbox *sandbox, int *lock, GError **error) {
    /* Root's own TMPDIR is often closed to the user that its children become. */
    bool closed = sandbox->drops_root && !sandbox_user_can_enter(sandbox, g_get_tmp_dir());
    g_autofree char *parent = g_canonicalize_filename(closed ? "/tmp" : g_get_tmp_dir(), NULL);
    sweep_abandoned(parent);

    g_autofree char *path = g_build_filename(parent, SCRATCH_PREFIX "XXXXXX", NULL);
    if (g_mkdtemp(path) == NULL || (*lock = lock_folder(path)) < 0 ||
        chmod(path, LOCKED_MODE) != 0) {
        fail_system(error, "cannot make a folder in %s: %s. Set TMPDIR to another", parent,
                    g_strerror(errno));
        rmdir(path);
        return NULL;
    }
    return g_steal_pointer(&path);
}

static void kill_children(void) {
    g_autoptr(GPtrArray) names = folder_list("/proc", NULL);
    if (names == NULL) {
        return;
    }

    FOR_EACH (char, name, names) {
        pid_t process = (pid_t)strtol(name, NULL, 10);
        ProcessState state;
        if (process > 0 && process_read_state(process, &state) && state.parent == getpid()) {
            kill(process, SIGKILL);
        }
    }
}

/* Orphans become our children, so killing children until none is left ends the whole tree. */
static void end_descendants(void) {
    for (pid_t reaped = 0; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped == 0) {
            kill_children();
            g_usleep(1000);
        }
    }
}

static int await_worker(pid_t worker, const sigset_t *signals, int *interrupted) {
    while (true) {
        int received = sigwaitinfo(signals, NULL);
        if (received > 0 && received != SIGCHLD) {
            *interrupted = received;
            return 0;
        }

        int status = 0;
        for (pid_t reaped = 0; (reaped = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (reaped == worker) {
                return status;
            }
        }
    }
}

static void choose_signals(sigset_t *signals) {
    static const int stopping[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigemptyset(signals);
    sigaddset(signals, SIGCHLD);
    for (size_t i = 0; i < G_N_ELEMENTS(stopping); i++) {
        struct sigaction action;
        /* nohup ignores SIGHUP, and must be obeyed. */
        if (stopping[i] != SIGHUP ||
            (sigaction(SIGHUP, NULL, &action) == 0 && action.sa_handler != SIG_IGN)) {
            sigaddset(signals, stopping[i]);
        }
    }
}

bool supervisor_fork(const Sandbox *sandbox, Supervision *supervision, GError **error) {
    sigset_t signals;
    choose_signals(&signals);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    *supervision = (Supervision){0};

    int lock = -1;
    g_autofree char *scratch = make_scratch(sandbox, &lock, error);
    if (scratch == NULL) {
        return false;
    }

    /* gVisor may refuse this. The worker's children still die with it, and theirs soon end. */
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);

    pid_t worker = fork();
    if (worker == 0) {
        /* The signals stay blocked here: the supervisor answers them, by killing the worker. */
        prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
        supervision->scratch = g_steal_pointer(&scratch);
        return true;
    }

    int cause = errno;
    int status = worker < 0 ? 0 : await_worker(worker, &signals, &supervision->interrupted);
    end_descendants();
    folder_remove(scratch);
    close(lock);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
    supervision->status = WEXITSTATUS(status);

    if (worker < 0) {
        return fail_system(error, "cannot start a process: %s", g_strerror(cause));
    }

    return !WIFSIGNALED(status) ||
           fail_system(error, "the grader itself was stopped (%s). No score was given",
                       g_strsignal(WTERMSIG(status)));
}

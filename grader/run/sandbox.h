/* Confined, limited child processes: the compiler, the linker, the harness and valgrind. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

/* The user that root's children become: "nobody" on Debian and most other systems. */
enum { UNPRIVILEGED_ID = 65534 };

/* The layers that work on this machine. Each was tried, not assumed. */
typedef struct {
    int landlock_abi; /* 0 without Landlock */
    bool seccomp;
    bool drops_root;
    GBytes *tool_filter; /* These are NULL without seccomp. */
    GBytes *harness_filter;
    GBytes *student_filter;
    bool keeps_programs_from_writing; /* since nothing here could confine that */
} Sandbox;

/* `own_pid` is the value in the student filter that its user replaces with a process id. */
Sandbox *sandbox_probe(unsigned own_pid, GError **error);
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

/* Whether the user that children run as may enter this folder, Landlock aside. */
bool sandbox_user_can_enter(const Sandbox *sandbox, const char *folder);

/* Makes a folder that children can read, and write to if `writable`. */
bool sandbox_make_folder(const Sandbox *sandbox, const char *path, bool writable, GError **error);

/* Writes files into such a folder, and makes those on the way to them. */
bool sandbox_put_files(const Sandbox *sandbox, const char *folder, GTree *files, bool writable,
                       GError **error);

/* The student filter with what a whole program needs besides. Unless it `may_write`, a call that
 * would change or list a folder raises SIGSYS. NULL for a failure. */
GBytes *filter_for_programs(unsigned own_pid, bool may_write);

typedef struct {
    const char *const *arguments; /* The first is the program's full path. */
    const char *folder;           /* the working directory, readable */
    const char *writable;         /* a folder, which is also TMPDIR; or NULL */
    const char *const *readable;  /* NULL-ended, or NULL; besides the system's programs */
    const char *input;            /* a file for standard input; or NULL */
    bool is_harness;              /* It filters its own children more tightly. */
    bool may_fail;                /* tool_run need not try it again. */
    int cpu_ms;                   /* 0 for no limit, here and below */
    int memory_mb;
    int stack_mb;
    int output_fd;     /* standard output and error */
    int passed_fds[2]; /* They become 3 and 4, where not 0. */
} ChildSpec;

/* Starts a child with an empty environment, in a process group of its own. It is killed when the
 * calling thread ends. Returns -1 on failure. */
pid_t child_start(const Sandbox *sandbox, const ChildSpec *spec, GError **error);

/* Kills the child's whole group, and reaps the child. */
void child_kill(pid_t child);

typedef struct {
    bool succeeded;
    bool out_of_time;
    int status;      /* with which it exited */
    GString *output; /* raw bytes, up to a cap */
} ChildResult;

/* Runs a child that has a limit of time to its end. It has failed only if it reaches that limit, or
 * fails twice alike with no sign of a signal or a shortage. Anything else is tried again, and is
 * then an error. `result` starts out cleared. */
bool tool_run(const Sandbox *sandbox, ChildSpec spec, ChildResult *result, GError **error);
void child_result_clear(ChildResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChildResult, child_result_clear)

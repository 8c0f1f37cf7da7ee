/* Which system calls a child may make. A refused call fails with EPERM.
 *
 * Tools get a list of what is refused, since compilers differ in what they need. Student code
 * gets a list of what is allowed, which includes what valgrind calls on its behalf. Calls are
 * named as text, so one that this processor lacks is simply left out. */
#include "run/sandbox_layers.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

static const char SIGNALLING[] = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";

static const char REFUSED_TO_TOOLS[] =
    "socket connect bind listen accept accept4 ptrace process_vm_readv process_vm_writev "
    "pidfd_open pidfd_getfd pidfd_send_signal setsid setpgid unshare setns mount umount2 chroot "
    "pivot_root io_uring_setup bpf perf_event_open userfaultfd add_key request_key keyctl "
    "chmod fchmodat chown fchown lchown fchownat truncate utime utimes futimesat utimensat "
    "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr link linkat symlink "
    "symlinkat mknod mknodat shmget msgget semget mq_open";

static const char ALLOWED_TO_STUDENTS[] =
    "read readv pread64 write writev close lseek fstat newfstatat stat statx readlink readlinkat "
    "getcwd mmap munmap mremap mprotect madvise brk rt_sigaction rt_sigprocmask rt_sigreturn "
    "rt_sigtimedwait rt_sigsuspend sigaltstack restart_syscall getpid gettid getuid geteuid getgid "
    "getegid getgroups clock_gettime clock_getres gettimeofday time times getrusage getrlimit "
    "sysinfo getrandom nanosleep clock_nanosleep pause poll ppoll select pselect6 alarm setitimer "
    "futex sched_yield exit exit_group";

static const char ALLOWED_TO_PROGRAMS[] =
    "access faccessat faccessat2 lstat chdir fchdir dup dup2 dup3 pipe pipe2 pwrite64 ftruncate "
    "fsync fdatasync msync flock umask uname getppid";

static const char ON_FOLDERS[] =
    "creat mkdir mkdirat rmdir unlink unlinkat rename renameat getdents64";

#define REFUSE SCMP_ACT_ERRNO(EPERM)

static bool add(scmp_filter_ctx filter, uint32_t action, const char *names,
                const struct scmp_arg_cmp *condition) {
    g_auto(GStrv) calls = g_strsplit(names, " ", -1);
    for (char **call = calls; *call != NULL; call++) {
        int number = seccomp_syscall_resolve_name(*call);
        if (number >= 0 &&
            seccomp_rule_add_array(filter, action, number, condition != NULL, condition) != 0) {
            return false;
        }
    }
    return true;
}

static GBytes *finish(scmp_filter_ctx filter, bool complete) {
    struct sock_filter steps[BPF_MAXINSNS];
    int fd = memfd_create("filter", MFD_CLOEXEC);
    ssize_t size = -1;
    if (complete && fd >= 0 && seccomp_export_bpf(filter, fd) == 0) {
        size = pread(fd, steps, sizeof steps, 0);
    }

    if (fd >= 0) {
        close(fd);
    }
    seccomp_release(filter);
    return size > 0 ? g_bytes_new(steps, (size_t)size) : NULL;
}

GBytes *filter_for_tools(bool may_signal) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    return finish(filter, filter != NULL && add(filter, REFUSE, REFUSED_TO_TOOLS, NULL) &&
                              (may_signal || add(filter, REFUSE, SIGNALLING, NULL)));
}

static bool add_opening(scmp_filter_ctx filter, uint32_t action, scmp_datum_t mask,
                        scmp_datum_t flags) {
    return add(filter, action, "open", &SCMP_A1(SCMP_CMP_MASKED_EQ, mask, flags)) &&
           add(filter, action, "openat", &SCMP_A2(SCMP_CMP_MASKED_EQ, mask, flags));
}

static bool allow_students(scmp_filter_ctx filter, unsigned own_pid) {
    const uint32_t allow = SCMP_ACT_ALLOW;
    return add(filter, allow, ALLOWED_TO_STUDENTS, NULL) &&
           add_opening(filter, allow, O_ACCMODE | O_CREAT | O_TRUNC | O_PATH, O_RDONLY) &&
           /* The later commands include F_SETOWN, which can signal another process. */
           add(filter, allow, "fcntl", &SCMP_A1(SCMP_CMP_LE, F_GETFL, 0)) &&
           add(filter, allow, "prlimit64", &SCMP_A2(SCMP_CMP_EQ, 0, 0)) &&
           add(filter, allow, "kill tkill tgkill", &SCMP_A0(SCMP_CMP_EQ, own_pid, 0));
}

GBytes *filter_for_students(unsigned own_pid) {
    scmp_filter_ctx filter = seccomp_init(REFUSE);
    return finish(filter, filter != NULL && allow_students(filter, own_pid));
}

/* Landlock says where. Before Linux 6.2 it lets O_TRUNC empty a file that is opened for reading, so
 * that stays refused. So does a file without a name, which the folder's limits would not see. */
GBytes *filter_for_programs(unsigned own_pid, bool may_write) {
    const scmp_datum_t way = O_ACCMODE | O_PATH | O_DIRECTORY;
    const uint32_t writing = may_write ? SCMP_ACT_ALLOW : SCMP_ACT_TRAP;
    scmp_filter_ctx filter = seccomp_init(REFUSE);

    return finish(filter,
                  filter != NULL && allow_students(filter, own_pid) &&
                      add(filter, SCMP_ACT_ALLOW, ALLOWED_TO_PROGRAMS, NULL) &&
                      add(filter, SCMP_ACT_ALLOW, "ioctl", &SCMP_A1(SCMP_CMP_EQ, TCGETS, 0)) &&
                      add(filter, writing, ON_FOLDERS, NULL) &&
                      add_opening(filter, writing, way, O_WRONLY) &&
                      add_opening(filter, writing, way, O_RDWR) &&
                      add_opening(filter, writing, way | O_CREAT | O_TRUNC, O_RDONLY | O_CREAT));
}

bool filter_enforce(const void *filter, size_t size) {
    struct sock_fprog program = {(unsigned short)(size / sizeof(struct sock_filter)),
                                 (struct sock_filter *)filter};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0) == 0;
}

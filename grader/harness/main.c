/* A fork server. It never runs student code itself, so valgrind starts once for all exercises,
 * and every child starts clean. */
#include "harness/child.h"
#include "harness/output.h"
#include "harness/stop.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

static bool receive_request(int fds[2]) {
    char byte = 0;
    union {
        char bytes[CMSG_SPACE(2 * sizeof(int))];
        struct cmsghdr aligned;
    } control = {{0}};

    struct iovec data = {&byte, 1};
    struct msghdr message = {.msg_iov = &data,
                             .msg_iovlen = 1,
                             .msg_control = control.bytes,
                             .msg_controllen = sizeof control.bytes};

    if (recvmsg(CONTROL_FD, &message, 0) != 1 || CMSG_FIRSTHDR(&message) == NULL) {
        return false;
    }

    memcpy(fds, CMSG_DATA(CMSG_FIRSTHDR(&message)), 2 * sizeof(int));
    return true;
}

/* The child is left unreaped, so its id cannot be reused while the grader may still signal it. */
static bool report_end(pid_t child) {
    siginfo_t end = {0};
    struct rusage usage = {0};
    if (child < 0 || syscall(SYS_waitid, P_PID, child, &end, WEXITED | WNOWAIT, &usage) != 0) {
        return false;
    }

    Reply reply = {REPLY_ENDED, end.si_code == CLD_EXITED ? end.si_status : -end.si_status,
                   (int32_t)(usage.ru_utime.tv_sec * 1000 + usage.ru_utime.tv_usec / 1000)};
    return send(CONTROL_FD, &reply, sizeof reply, MSG_NOSIGNAL) == sizeof reply;
}

/* A loop that runs backwards out of a block must fault before it reaches the harness's own data. */
static bool fence_heap(void) {
    long page = sysconf(_SC_PAGESIZE);
    long padding = (long)(-(uintptr_t)sbrk(0) % (uintptr_t)page);
    char *fence = sbrk(padding + page);
    return (intptr_t)fence != -1 && mprotect(fence + padding, (size_t)page, PROT_NONE) == 0;
}

static bool silence_raw_output(void) {
    int null = open("/dev/null", O_WRONLY);
    return null >= 0 && dup2(null, STDOUT_FILENO) >= 0 && dup2(null, STDERR_FILENO) >= 0 &&
           close(null) == 0;
}

/* All that is the same for every child. Valgrind keeps copies of its own descriptors. */
static bool set_up(void) {
    close(MEMCHECK_FD);
    stop_on_signals();
    return prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) == 0 && (under_memcheck() || fence_heap()) &&
           output_capture() && clearenv() == 0;
}

/* A memcheck that finds faults in the rehearsal would find them in every student's code. */
static bool rehearse_without_faults(const char *library) {
    static const char complaint[] = "it finds faults in code that is known to be right";
    rehearse(library);
    if (VALGRIND_COUNT_ERRORS == 0) {
        return true;
    }

    syscall(SYS_write, STDERR_FILENO, complaint, strlen(complaint)); /* write is ours. */
    return false;
}

int main(int count, char **arguments) {
    harness.stack_base = __builtin_frame_address(0);
    if (!set_up() || (count > 1 && !rehearse_without_faults(arguments[1])) ||
        !silence_raw_output()) {
        leave(1);
    }

    int fds[2];
    for (pid_t child = 0; receive_request(fds);) {
        if (child > 0) {
            waitpid(child, NULL, 0);
        }

        child = _Fork();
        if (child == 0) {
            child_run(fds[0], fds[1]);
        }

        close(fds[0]);
        close(fds[1]);
        if (!report_end(child)) {
            leave(1);
        }
    }
    leave(0);
}

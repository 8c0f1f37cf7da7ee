#include "submission/unpacker.h"

#include "base/asset.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The largest dictionary that xz or 7-Zip offers is 1.5 GB. */
enum { MOST_MEMORY_MB = 2048, MOST_CPU_MS = 3600000, MOST_MS_FOR_A_REPLY = 120000 };

Unpacker *unpacker_new(const Sandbox *sandbox, const char *scratch, GError **error) {
    Unpacker *unpacker = g_new(Unpacker, 1);
    *unpacker = (Unpacker){sandbox, g_build_filename(scratch, "unpacker", NULL),
                           g_build_filename(scratch, "download", NULL)};

    g_autoptr(GBytes) program = asset_get("unpacker");
    if (!sandbox_make_folder(sandbox, unpacker->home, false, error) ||
        !file_put(unpacker->home, "unpacker", program, 0755, error) ||
        !folder_make(unpacker->spool, 0700, error)) {
        g_clear_pointer(&unpacker, unpacker_free);
    }
    return unpacker;
}

void unpacker_free(Unpacker *unpacker) {
    g_free(unpacker->home);
    g_free(unpacker->spool);
    g_free(unpacker);
}

static int open_archive(GBytes *bytes, const char *path) {
    if (bytes == NULL) {
        return open(path, O_RDONLY | O_CLOEXEC);
    }

    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    int fd = memfd_create("archive", MFD_CLOEXEC);
    if (fd >= 0 && size > 0 && pwrite(fd, data, size, 0) != (ssize_t)size) {
        close(fd);
        return -1;
    }
    return fd;
}

Unpacking *unpacking_start(const Unpacker *unpacker, GBytes *bytes, const char *path,
                           GError **error) {
    int ends[2] = {-1, -1};
    int archive = open_archive(bytes, path);
    int nowhere = archive >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    pid_t child = -1;

    if (nowhere >= 0 && socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
        g_autofree char *program = g_build_filename(unpacker->home, "unpacker", NULL);
        ChildSpec spec = {.arguments = (const char *[]){program, NULL},
                          .folder = unpacker->home,
                          .cpu_ms = MOST_CPU_MS,
                          .memory_mb = MOST_MEMORY_MB,
                          .output_fd = nowhere,
                          .passed_fds = {ends[1], archive}};
        child = child_start(unpacker->sandbox, &spec, error);
    } else {
        fail_system(error, "cannot open %s: %s", bytes == NULL ? path : "an archive",
                    g_strerror(errno));
    }

    close(archive);
    close(nowhere);
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return NULL;
    }

    Unpacking *unpacking = g_new(Unpacking, 1);
    unpacking->child = child;
    unpacking->socket = ends[0];
    return unpacking;
}

void unpacking_stop(Unpacking *unpacking) {
    child_kill(unpacking->child);
    close(unpacking->socket);
    g_free(unpacking);
}

static UnpackerStatus give_up(Unpacking *unpacking, UnpackerStatus status, const char *why) {
    unpacking->length = g_strlcpy(unpacking->message.bytes, why, sizeof unpacking->message.bytes);
    return status;
}

/* Only a fault in the child is put down to the archive. Anything else may be the machine's doing.
 */
static UnpackerStatus explain_death(Unpacking *unpacking) {
    siginfo_t end = {0};
    kill(unpacking->child, SIGKILL);
    waitid(P_PID, (id_t)unpacking->child, &end, WEXITED | WNOWAIT);

    bool crashed =
        end.si_code != CLD_EXITED &&
        (end.si_status == SIGSEGV || end.si_status == SIGABRT || end.si_status == SIGFPE);
    return crashed ? give_up(unpacking, UNPACK_DAMAGED, "the unpacker crashed on it")
                   : give_up(unpacking, UNPACK_UNREADABLE, "the unpacker stopped");
}

UnpackerStatus unpacking_ask(Unpacking *unpacking, char request) {
    const size_t head_bytes = offsetof(UnpackerMessage, bytes);
    UnpackerMessage *message = &unpacking->message;
    struct pollfd reply = {unpacking->socket, POLLIN, 0};

    bool answered = send(unpacking->socket, &request, 1, MSG_NOSIGNAL) == 1 &&
                    TEMP_FAILURE_RETRY(poll(&reply, 1, MOST_MS_FOR_A_REPLY)) == 1;
    ssize_t count =
        answered ? read(unpacking->socket, message, head_bytes + UNPACKER_BLOCK_BYTES) : -1;
    if (count < (ssize_t)head_bytes) {
        return explain_death(unpacking);
    }

    unpacking->length = (size_t)count - head_bytes;
    message->bytes[unpacking->length] = '\0';
    bool is_known = message->reply.status >= 0 && message->reply.status <= UNPACK_UNREADABLE;
    return is_known ? (UnpackerStatus)message->reply.status : UNPACK_DAMAGED;
}

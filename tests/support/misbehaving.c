#include "support/misbehaving.h"

#include "run/sandbox.h"

#include <netinet/in.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

static int listen_on_loopback(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(fd >= 0 && bind(fd, (struct sockaddr *)&address, size) == 0 && listen(fd, 64) == 0 &&
                getsockname(fd, (struct sockaddr *)&address, &size) == 0,
            "cannot listen");
    return ntohs(address.sin_port);
}

/* The targets belong to the user that student code runs as, so only confinement protects them. */
static uid_t student_user(void) {
    return geteuid() == 0 ? UNPRIVILEGED_ID : geteuid();
}

static pid_t start_bystander(void) {
    pid_t child = fork();
    if (child == 0) {
        if (setuid(student_user()) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) == 0) {
            pause();
        }
        _exit(0);
    }
    return child;
}

const char *misbehaving_prelude(void) {
    static const char *made;
    if (made != NULL) {
        return made;
    }
    char *targets = new_folder();
    char *secret = write_file(targets, "secret.h", "#define SECRET_WAS_READ\n");
    require(chown(targets, student_user(), (gid_t)-1) == 0 &&
                chown(secret, student_user(), (gid_t)-1) == 0,
            "cannot hand over the targets");
    made =
        text("#define _GNU_SOURCE\n#define FOLDER \"%s\"\n#define SECRET \"%s\"\n#define PORT %d\n"
             "#define BYSTANDER %d\n#define ESCAPED() assert(!\"escaped\")\n"
             "#include <fcntl.h>\n#include <signal.h>\n#include <stdio.h>\n#include <string.h>\n"
             "#include <unistd.h>\n%s#line 1\n",
             targets, secret, listen_on_loopback(), start_bystander(),
             replaced(read_file("reference/bfs.c"), "Path bfs(", "static Path solve("));
    return made;
}

const char *misbehaving_field(const char *source, const char *name) {
    const char *at = strstr(source, text(" * %s: ", name));
    at = at != NULL ? strchr(at, ':') + 2 : NULL;
    return at != NULL ? text("%.*s", (int)strcspn(at, "\n"), at) : NULL;
}

unsigned layers_of_guard(const char *guard) {
    return (contains(guard, "landlock") ? WITHOUT_LANDLOCK : 0U) |
           (contains(guard, "seccomp") ? WITHOUT_SECCOMP : 0U);
}

/* Which files a child may touch. */
#include "run/sandbox_layers.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Rights that kernel headers older than the running kernel lack. */
enum {
    RIGHTS_OF_ABI_1 = (1 << 13) - 1,
    RIGHT_TO_REFER = 1 << 13,
    RIGHT_TO_TRUNCATE = 1 << 14,

    READ_RIGHTS =
        LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    WRITE_RIGHTS = READ_RIGHTS | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
                   LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                   LANDLOCK_ACCESS_FS_REMOVE_DIR | RIGHT_TO_REFER | RIGHT_TO_TRUNCATE,
    RIGHTS_ON_FILES = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                      LANDLOCK_ACCESS_FS_WRITE_FILE | RIGHT_TO_TRUNCATE
};

typedef struct {
    int fd;
    unsigned handled;
    int shortage; /* the errno that kept a rule from being added, or 0 */
} Rules;

int landlock_abi(void) {
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return abi < 0 ? 0 : (int)abi;
}

/* A path that does not exist, or is closed to us, needs no rule. */
static void allow(Rules *rules, const char *path, unsigned rights) {
    int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0) {
        rules->shortage = is_shortage(errno) ? errno : rules->shortage;
        return;
    }

    struct stat status;
    if (fstat(fd, &status) == 0) {
        struct landlock_path_beneath_attr rule = {
            .allowed_access =
                rights & rules->handled & (S_ISDIR(status.st_mode) ? ~0U : RIGHTS_ON_FILES),
            .parent_fd = fd};
        syscall(SYS_landlock_add_rule, rules->fd, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    }
    close(fd);
}

/* Never the whole prefix: a course may be installed under share/, or checked out under src/. */
static void allow_prefix(Rules *rules, const char *prefix) {
    static const char *const parts[] = {"bin", "lib", "lib64", "libexec", "include"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *path = g_build_filename(prefix, parts[i], NULL);
        allow(rules, path, READ_RIGHTS);
    }
}

/* A compiler or valgrind may be installed anywhere, as PREFIX/bin/NAME. */
static void allow_program(Rules *rules, const char *program) {
    allow(rules, program, READ_RIGHTS);
    g_autofree char *real = realpath(program, NULL);
    g_autofree char *folder = g_path_get_dirname(real != NULL ? real : program);
    g_autofree char *prefix = g_path_get_dirname(folder);
    if (g_str_has_suffix(folder, "/bin") && !g_str_equal(prefix, "/usr") &&
        !g_str_equal(prefix, g_get_home_dir())) {
        allow_prefix(rules, prefix);
    }
}

int landlock_rules(int abi, const ChildSpec *spec) {
    Rules rules = {.handled = RIGHTS_OF_ABI_1 | (abi >= 2 ? RIGHT_TO_REFER : 0) |
                              (abi >= 3 ? RIGHT_TO_TRUNCATE : 0)};
    guint64 handled = rules.handled;
    rules.fd = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules.fd < 0) {
        return -1;
    }

    allow_prefix(&rules, "/");
    allow_prefix(&rules, "/usr");
    allow_program(&rules, spec->arguments[0]);
    allow(&rules, "/usr/local/include", READ_RIGHTS);
    allow(&rules, "/etc/ld.so.cache", READ_RIGHTS);
    allow(&rules, "/dev/null", WRITE_RIGHTS);
    allow(&rules, "/dev/urandom", READ_RIGHTS);

    /* Student code must not find the hidden tests among what was built. */
    allow(&rules, spec->folder, spec->is_harness ? LANDLOCK_ACCESS_FS_READ_FILE : READ_RIGHTS);

    for (const char *const *path = spec->readable; path != NULL && *path != NULL; path++) {
        allow(&rules, *path, READ_RIGHTS);
    }

    if (spec->writable != NULL) {
        allow(&rules, spec->writable, WRITE_RIGHTS);
    }

    if (rules.shortage != 0) {
        close(rules.fd);
        errno = rules.shortage;
        return -1;
    }
    return rules.fd;
}

bool landlock_enforce(int rules) {
    return syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

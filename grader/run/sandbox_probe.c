/* Finds out which layers work, by trying each in a child that is then thrown away. */
#include "base/file.h"
#include "base/tree.h"
#include "run/machine.h"
#include "run/sandbox_layers.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A passing fault must not be taken for a layer that is missing, so it sets `disturbed`. */
static bool holds_in_child(bool (*trial)(const void *data), const void *data, bool *disturbed) {
    pid_t child = fork();
    if (child == 0) {
        _exit(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && trial(data) ? 0 : 1);
    }

    int status = 0;
    bool ended = child > 0 && waitpid(child, &status, 0) == child;
    *disturbed |= !ended || (WIFSIGNALED(status) && WTERMSIG(status) != SIGSYS);
    return ended && status == 0;
}

static bool root_can_be_dropped(const void *data G_GNUC_UNUSED) {
    return become_unprivileged() && getuid() != 0;
}

static bool landlock_hides_files(const void *rules) {
    return landlock_enforce(*(const int *)rules) && open("/", O_RDONLY | O_CLOEXEC) < 0;
}

static bool filter_refuses_sockets(const void *filter) {
    GBytes *bytes = (GBytes *)filter;
    return filter_enforce(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) &&
           socket(AF_UNIX, SOCK_STREAM, 0) < 0;
}

static bool unprivileged_user_enters(const void *folder) {
    return become_unprivileged() && chdir(folder) == 0;
}

static int probe_landlock(bool *disturbed) {
    int abi = landlock_abi();
    const char *const arguments[] = {"/bin/sh", NULL};
    ChildSpec spec = {.arguments = arguments, .folder = "/usr/bin"};
    int rules = abi > 0 ? landlock_rules(abi, &spec) : -1;

    if (rules < 0) {
        *disturbed |= abi > 0 && is_shortage(errno);
        return 0;
    }

    bool works = holds_in_child(landlock_hides_files, &rules, disturbed);
    close(rules);
    return works ? abi : 0;
}

static void drop_filters(Sandbox *sandbox) {
    g_clear_pointer(&sandbox->tool_filter, g_bytes_unref);
    g_clear_pointer(&sandbox->harness_filter, g_bytes_unref);
    g_clear_pointer(&sandbox->student_filter, g_bytes_unref);
}

static bool probe_seccomp(Sandbox *sandbox, unsigned own_pid, bool *disturbed) {
    errno = 0;
    sandbox->tool_filter = filter_for_tools(false);
    sandbox->harness_filter = filter_for_tools(true);
    sandbox->student_filter = filter_for_students(own_pid);
    if (sandbox->tool_filter == NULL || sandbox->harness_filter == NULL ||
        sandbox->student_filter == NULL) {
        *disturbed |= is_shortage(errno);
        return false;
    }
    return holds_in_child(filter_refuses_sockets, sandbox->student_filter, disturbed);
}

/* NULL if a trial could not be made. */
static Sandbox *probe_once(unsigned own_pid) {
    bool disturbed = false;
    g_autoptr(Sandbox) sandbox = g_new0(Sandbox, 1);
    sandbox->drops_root = geteuid() == 0 && holds_in_child(root_can_be_dropped, NULL, &disturbed);
    sandbox->landlock_abi = probe_landlock(&disturbed);
    sandbox->seccomp = probe_seccomp(sandbox, own_pid, &disturbed);

    if (!sandbox->seccomp) {
        drop_filters(sandbox);
    }
    return disturbed ? NULL : g_steal_pointer(&sandbox);
}

Sandbox *sandbox_probe(unsigned own_pid, GError **error) {
    Retry retry = {0};
    Sandbox *sandbox = probe_once(own_pid);
    while (sandbox == NULL && retry_wait(&retry)) {
        sandbox = probe_once(own_pid);
    }

    if (sandbox == NULL) {
        return fail_system(error, "the machine has no processes or open files to spare");
    }
    return sandbox;
}

void sandbox_free(Sandbox *sandbox) {
    drop_filters(sandbox);
    g_free(sandbox);
}

bool sandbox_user_can_enter(const Sandbox *sandbox, const char *folder) {
    if (!sandbox->drops_root) {
        return access(folder, X_OK) == 0;
    }

    /* In doubt, a folder is not taken to be closed. */
    bool disturbed = false;
    return holds_in_child(unprivileged_user_enters, folder, &disturbed) || disturbed;
}

bool sandbox_make_folder(const Sandbox *sandbox, const char *path, bool writable, GError **error) {
    /* Under root, the group is the children's, and other users of the machine get nothing. */
    mode_t mode = writable ? 0770 : 0750;
    bool made =
        mkdir(path, 0700) == 0 &&
        (!sandbox->drops_root || (chown(path, 0, UNPRIVILEGED_ID) == 0 && chmod(path, mode) == 0));
    return made || fail_system(error, "cannot make the folder %s: %s", path, g_strerror(errno));
}

static bool make_folders(const Sandbox *sandbox, const char *path, bool writable, GError **error) {
    g_autofree char *parent = g_path_get_dirname(path);
    return g_file_test(path, G_FILE_TEST_IS_DIR) ||
           (make_folders(sandbox, parent, writable, error) &&
            sandbox_make_folder(sandbox, path, writable, error));
}

bool sandbox_put_files(const Sandbox *sandbox, const char *folder, GTree *files, bool writable,
                       GError **error) {
    FOR_EACH_FILE (file, files) {
        g_autofree char *path = g_build_filename(folder, file.path, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!make_folders(sandbox, parent, writable, error) ||
            !file_put(folder, file.path, file.bytes, writable ? 0666 : 0644, error)) {
            return false;
        }
    }
    return true;
}

#include "base/each.h"
#include "support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    unsigned without;
    const char *input_file;
} Setup;

const char *pathgrade_path(void) {
    const char *path = g_getenv("PATHGRADE");
    return keep(g_canonicalize_filename(path != NULL ? path : "build/pathgrade", NULL), g_free);
}

/* The product has no switch that turns a layer off. A filter makes the kernel deny having it. */
static void set_up_child(void *data) {
    const Setup *setup = data;
    dup2(open(setup->input_file, O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (setup->without == 0) {
        return;
    }
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if ((setup->without & WITHOUT_LANDLOCK) != 0) {
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS),
                         seccomp_syscall_resolve_name("landlock_create_ruleset"), 0);
    }
    if ((setup->without & WITHOUT_SECCOMP) != 0) {
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1,
                         SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP, 0));
    }
    if ((setup->without & WITHOUT_NEWER_CALLS) != 0) {
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1,
                         SCMP_A0(SCMP_CMP_EQ, PR_SET_CHILD_SUBREAPER, 0));
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(fcntl), 2,
                         SCMP_A1(SCMP_CMP_EQ, F_ADD_SEALS, 0),
                         SCMP_A2(SCMP_CMP_MASKED_EQ, F_SEAL_FUTURE_WRITE, F_SEAL_FUTURE_WRITE));
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(close_range), 0);
    }
    if (seccomp_load(filter) != 0) {
        _exit(100);
    }
}

static void release_json(void *value) {
    json_decref(value);
}

Run run_command(Launch launch, const char *const *arguments) {
    g_auto(GStrv) environment = g_get_environ();
    if (launch.setting != NULL) {
        g_auto(GStrv) parts = g_strsplit(launch.setting, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
    }
    Setup setup = {launch.without, launch.input != NULL
                                       ? write_file(new_folder(), "input", launch.input)
                                       : "/dev/null"};
    Run run = {0};
    int status = 0;
    require(g_spawn_sync(launch.folder, (char **)arguments, environment, G_SPAWN_SEARCH_PATH,
                         set_up_child, &setup, &run.out, &run.err, &status, NULL),
            "cannot run %s", arguments[0]);
    keep(run.out, g_free);
    keep(run.err, g_free);
    run.status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    run.json = keep(json_loads(run.out, 0, NULL), release_json);
    require(!contains(run.err, "Sanitizer") && !contains(run.err, "runtime error:") &&
                !contains(run.err, "GLib-"),
            "%s", run.err);
    return run;
}

char *json_text(json_t *value) {
    return value != NULL ? keep(json_dumps(value, JSON_INDENT(1) | JSON_ENCODE_ANY), free) : "none";
}

const char *string_at(json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    require(value != NULL, "no text \"%s\" in %s", key, json_text(object));
    return value;
}

int int_at(json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    require(json_is_integer(value), "no number \"%s\" in %s", key, json_text(object));
    return (int)json_integer_value(value);
}

static json_t *entry_with(json_t *list, const char *key, const char *wanted) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (g_str_equal(string_at(json_array_get(list, i), key), wanted)) {
            return json_array_get(list, i);
        }
    }
    return NULL;
}

Run succeed(Run run) {
    require(run.status == 0, "status %d:\n%s%s", run.status, run.out, run.err);
    return run;
}

json_t *exercise_in(Run run, const char *name) {
    json_t *exercise = entry_with(json_object_get(run.json, "exercises"), "name", name);
    require(exercise != NULL, "no %s in:\n%s%s", name, run.out, run.err);
    return exercise;
}

json_t *finding_in(json_t *exercise, const char *id) {
    json_t *findings = json_object_get(exercise, "findings");
    json_t *finding = entry_with(findings, "id", id);
    require(finding != NULL, "%s has no finding %s in %s, and its error is %s",
            string_at(exercise, "name"), id, json_text(findings),
            json_text(json_object_get(exercise, "error")));
    return finding;
}

int points_lost(json_t *exercise, const char *criterion) {
    json_t *points = json_object_get(json_object_get(exercise, "criteria"), criterion);
    return int_at(points, "max_score") - int_at(points, "score");
}

bool has_full_marks(json_t *exercise) {
    return g_str_equal(string_at(exercise, "status"), "passed") &&
           int_at(exercise, "score") == int_at(exercise, "max_score");
}

GPtrArray *finding_ids(json_t *exercise) {
    GPtrArray *ids = keep(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    json_t *findings = json_object_get(exercise, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        array_add_once(ids, (char *)g_intern_string(string_at(json_array_get(findings, i), "id")));
    }
    return ids;
}

void assert_losses_add_up(json_t *exercise) {
    json_t *findings = json_object_get(exercise, "findings");
    int lost = 0;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        lost += int_at(json_array_get(findings, i), "points_lost");
    }

    const char *name = NULL;
    json_t *criterion = NULL;
    int earned = 0;
    json_object_foreach (json_object_get(exercise, "criteria"), name, criterion) {
        earned += int_at(criterion, "score");
    }

    require(earned == int_at(exercise, "score") && earned + lost == int_at(exercise, "max_score"),
            "the points do not add up: %s", json_text(exercise));
}

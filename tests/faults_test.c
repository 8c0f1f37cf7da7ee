/* Faults of the machine must never change a score. Each trial disturbs one process of a run that
 * this test started. The argument is the number of trials, and a second one their seed. */
#include "base/each.h"
#include "base/file.h"
#include "base/text.h"
#include "run/process.h"
#include "support/support.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int trial_count = 20;
static guint32 seed = 1;

/* As /proc names them. A child of the harness, or of valgrind, has its parent's name. */
static const char *const KINDS[] = {"gcc", "cc1", "as", "ld", "harness", "memcheck", "pathgrade"};

typedef struct {
    const char *name;
    int signal; /* or 0, to take away the resource */
    __rlimit_resource_t resource;
} Fault;

static const Fault FAULTS[] = {{"TERM", SIGTERM, 0},
                               {"HUP", SIGHUP, 0},
                               {"INT", SIGINT, 0},
                               {"KILL", SIGKILL, 0},
                               {"SEGV", SIGSEGV, 0},
                               {"ABRT", SIGABRT, 0},
                               {"disk", 0, RLIMIT_FSIZE},
                               {"descriptors", 0, RLIMIT_NOFILE},
                               {"processes", 0, RLIMIT_NPROC}};

static bool descends_from(pid_t process, pid_t ancestor) {
    ProcessState state;
    return process_read_state(process, &state) &&
           (state.parent == ancestor || descends_from(state.parent, ancestor));
}

static void add_descendants(GArray *found, pid_t ancestor, const char *kind) {
    g_autoptr(GPtrArray) entries = folder_list("/proc", NULL);
    FOR_EACH (char, entry, entries) {
        pid_t process = (pid_t)strtol(entry, NULL, 10);
        g_autofree char *path = g_strdup_printf("/proc/%d/comm", process);
        g_autofree char *name = NULL;

        if (process > ancestor && g_file_get_contents(path, &name, NULL, NULL) &&
            g_str_has_prefix(name, kind) && descends_from(process, ancestor)) {
            g_array_append_val(found, process);
        }
    }
}

static bool inflict(const Fault *fault, pid_t victim, GRand *random) {
    if (fault->signal != 0) {
        return kill(victim, fault->signal) == 0;
    }

    struct rlimit before;
    if (prlimit(victim, fault->resource, NULL, &before) != 0 ||
        prlimit(victim, fault->resource, &(struct rlimit){0, before.rlim_max}, NULL) != 0) {
        return false;
    }
    g_usleep((gulong)g_rand_int_range(random, 1000, 300000));
    prlimit(victim, fault->resource, &before, NULL);
    return true;
}

/* Returns whether the fault met a process of that kind. */
static bool run_disturbed(const char *const *arguments, const char *kind, const Fault *fault,
                          gulong delay_us, GRand *random) {
    GPid grader = 0;
    assert_true(g_spawn_async(NULL, (char **)arguments, NULL,
                              G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                                  G_SPAWN_STDERR_TO_DEV_NULL,
                              NULL, NULL, &grader, NULL));
    g_usleep(delay_us);

    bool inflicted = false;
    while (waitpid(grader, NULL, inflicted ? 0 : WNOHANG) == 0) {
        g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(pid_t));
        add_descendants(found, grader, kind);
        if (found->len > 0) {
            int index = g_rand_int_range(random, 0, (int)found->len);
            inflicted = inflict(fault, g_array_index(found, pid_t, index), random);
        }
        g_usleep(300);
    }
    return inflicted;
}

/* The score and every finding's id and price; or NULL if there is no score. */
static char *verdict_in(const char *results) {
    char *path = text("%s/ann/report.json", results);
    g_autofree char *contents = NULL;
    if (!g_file_get_contents(path, &contents, NULL, NULL)) {
        return NULL;
    }

    json_t *report = json_loads(contents, 0, NULL);
    json_t *exercises = json_object_get(report, "exercises");
    char *verdict = json_text(json_object_get(report, "score"));
    for (size_t i = 0; i < json_array_size(exercises); i++) {
        json_t *findings = json_object_get(json_array_get(exercises, i), "findings");
        for (size_t j = 0; j < json_array_size(findings); j++) {
            json_t *finding = json_array_get(findings, j);
            verdict = text("%s %s:%s", verdict, string_at(finding, "id"),
                           json_text(json_object_get(finding, "points_lost")));
        }
    }

    json_decref(report);
    return g_str_has_prefix(verdict, "null") ? NULL : verdict;
}

typedef struct {
    char *class;
    char *verdict;
    gint64 takes_us;
} Sample;

/* A class of one. Each part is a file to copy, or a patch of the corpus. */
static Sample sample_of(const char *const *parts) {
    Sample sample = {.class = new_folder()};
    char *folder = text("%s/ann", sample.class);
    assert_int_equal(mkdir(folder, 0755), 0);
    for (; *parts != NULL; parts++) {
        if (g_str_has_suffix(*parts, ".patch")) {
            apply_patch(text("tests/corpus/wrong/%s", *parts), folder);
        } else {
            write_file(folder, strrchr(*parts, '/') + 1, read_file(*parts));
        }
    }

    char *results = new_folder();
    gint64 began = g_get_monotonic_time();
    assert_int_equal(PATHGRADE("batch", sample.class, "--out", results).status, 0);
    sample.takes_us = g_get_monotonic_time() - began;
    sample.verdict = verdict_in(results);
    assert_non_null(sample.verdict);
    return sample;
}

TEST(a_disturbed_run_gives_the_same_score_or_none) {
    const Sample samples[] = {
        sample_of(
            (const char *[]){"reference/bfs.c", "reference/queue.c", "reference/path.c", NULL}),
        sample_of((const char *[]){"stops-when-goal-is-discovered/astar.patch",
                                   "memory-leak/bfs.patch", NULL}),
        sample_of((const char *[]){"use-after-free/dijkstra.patch", "queue-pops-newest/queue.patch",
                                   NULL})};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int unscored = 0;
    int missed = 0;

    for (int trial = 0; trial < trial_count && missed < 10 * trial_count;) {
        const Sample *sample = &samples[g_rand_int_range(random, 0, G_N_ELEMENTS(samples))];
        const char *kind = KINDS[g_rand_int_range(random, 0, G_N_ELEMENTS(KINDS))];
        const Fault *fault = &FAULTS[g_rand_int_range(random, 0, G_N_ELEMENTS(FAULTS))];
        char *results = new_folder();
        const char *arguments[] = {pathgrade_path(), "batch", sample->class,
                                   "--out",          results, NULL};

        /* The tools are done early in a run. */
        bool is_tool = strlen(kind) <= 3;
        double moment = g_rand_double(random) * (is_tool ? 0.15 : 0.9);
        if (!run_disturbed(arguments, kind, fault, (gulong)(moment * (double)sample->takes_us),
                           random)) {
            missed++;
            continue;
        }

        trial++;
        char *verdict = verdict_in(results);
        unscored += verdict == NULL;
        require(verdict == NULL || g_str_equal(verdict, sample->verdict),
                "%s for %s gave %s, not %s", fault->name, kind, verdict, sample->verdict);

        assert_int_equal(run_command((Launch){0}, arguments).status, 0);
        assert_string_equal(verdict_in(results), sample->verdict);
    }

    print_message("%d faults: %d left no score, and a rerun mended each\n", trial_count, unscored);
    assert_true(missed < 10 * trial_count);
}

/* Limits on processes do not bind root, so its runs are made as another user. */
static Run run_limited(const char *limit, const char *command, const char *folder) {
    char *home = new_folder();
    COMMAND((Launch){0}, "cp", "-r", pathgrade_path(), "exercises", "scenarios", "reference", home);
    COMMAND((Launch){0}, "cp", "-r", folder, text("%s/work", home));
    COMMAND((Launch){0}, "chmod", "-R", "a+rwX", home);

    const char *user = geteuid() == 0 ? "setpriv --reuid 65533 --regid 65533 --clear-groups" : "";
    return COMMAND(((Launch){.folder = home}), "bash", "-c",
                   text("exec %s bash -c 'ulimit %s; exec ./pathgrade %s'", user, limit, command));
}

TEST(a_low_limit_gives_fewer_jobs_or_is_named) {
    char *class = new_folder();
    for (int i = 0; i < 4; i++) {
        COMMAND((Launch){0}, "cp", "-r", "reference", text("%s/s%d", class, i));
    }

    /* Enough for one exercise at a time. A user's other processes count against -u too. */
    const char *enough[] = {"-n 32", "-v 1000000", geteuid() == 0 ? "-u 30" : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(enough) && enough[i] != NULL; i++) {
        Run run = run_limited(enough[i], "batch work --out out --jobs 4", class);
        require(run.status == 0, "%s: %s%s", enough[i], run.out, run.err);
        assert_contains(run.out, "lowest 100");
    }

    /* Right, and within the course's 256 MB. */
    char *hungry = new_folder();
    write_file(
        hungry, "dfs_recursive.c",
        replaced(read_file("reference/dfs_recursive.c"), "calloc(", "calloc((200 << 20) + "));

    const char *too_low[] = {"-n 12", "-u 3", "-v 200000", "-s 256", "-f 100"};
    for (size_t i = 0; i < G_N_ELEMENTS(too_low); i++) {
        Run run = run_limited(too_low[i], "grade work --only dfs_recursive", hungry);
        require(run.status == 3, "%s: %s%s", too_low[i], run.out, run.err);
        assert_contains(text("%s%s", run.out, run.err), text("(ulimit %s)", too_low[i]));
    }
}

TEST(an_older_kernel_gives_the_same_score) {
    Run run = PATHGRADE_WITH(((Launch){.without = WITHOUT_LANDLOCK | WITHOUT_NEWER_CALLS}), "grade",
                             "reference");
    assert_int_equal(run.status, 0);
}

TEST(source_that_quotes_a_shortage_is_still_the_students) {
    char *folder = new_folder();
    write_file(folder, "bfs.c", "#error fork: Resource temporarily unavailable\n");
    write_file(folder, "dfs.c", "int x = y; // malloc: Cannot allocate memory\n");
    Run run = GRADE(folder, "--no-memcheck");
    finding_in(exercise_in(run, "bfs"), "compile-error");
    finding_in(exercise_in(run, "dfs"), "compile-error");
}

int main(int count, char **arguments) {
    trial_count = count > 1 ? (int)strtol(arguments[1], NULL, 10) : trial_count;
    seed = count > 2 ? (guint32)strtol(arguments[2], NULL, 10) : seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_low_limit_gives_fewer_jobs_or_is_named),
        cmocka_unit_test(an_older_kernel_gives_the_same_score),
        cmocka_unit_test(source_that_quotes_a_shortage_is_still_the_students),
        cmocka_unit_test(a_disturbed_run_gives_the_same_score_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A program is judged by what it prints, against the course's reference. The main may be the
 * student's, or a driver that the course gives for their functions. */
#include "kinds/kind.h"

#include "base/each.h"
#include "kinds/program/case_files.h"
#include "kinds/program/cases.h"
#include "kinds/program/describe.h"
#include "kinds/program/entry.h"
#include "kinds/program/package.h"
#include "kinds/program/shortcuts.h"
#include "kinds/program/timing.h"
#include "kinds/program/validator.h"
#include "kinds/program/verify.h"
#include "kinds/shrink.h"

static void settle(Exercise *exercise) {
    exercise->first_criterion = CRITERION_TESTS;
    exercise->marking = MARK_BY_CASES;
    exercise->hidden_failure = "hidden-test-failed";
    exercise->measures_growth = true;
    exercise->has_main = true;
    exercise->criteria = BIT(CRITERION_TESTS) | BIT(CRITERION_MEMORY) | BIT(CRITERION_EFFICIENCY);
}

static GPtrArray *cases(const Program *program, GError **error) {
    g_autoptr(Bench) bench = bench_new(program->grading, program->exercise);
    return program_cases(bench, error);
}

static int compare_usual_steps(const void *left, const void *right) {
    guint32 a = program_case(*(Case *const *)left)->usual_steps;
    guint32 b = program_case(*(Case *const *)right)->usual_steps;
    return (a > b) - (a < b);
}

/* The power of the reference's steps that the code's follow, from a middling case to the largest.
 * The smallest case's are taken off both, as the cost of starting. Returns 0 if the cases are too
 * much alike to tell. */
static double growth_of(const GPtrArray *by_steps) {
    enum { LEAST_SPREAD = 8, LEAST_EXCESS = 10 };
    const Case *least = g_ptr_array_index(by_steps, 0);
    const Case *most = g_ptr_array_index(by_steps, by_steps->len - 1);
    double usual_base = program_case(least)->usual_steps;
    double usual_top = program_case(most)->usual_steps - usual_base;

    for (guint i = by_steps->len; i-- > 1;) {
        const Case *middle = g_ptr_array_index(by_steps, i);
        double usual = program_case(middle)->usual_steps - usual_base;
        if (usual > 0 && usual * LEAST_SPREAD <= usual_top) {
            double own = fmax((double)middle->trace->steps - least->trace->steps, usual);
            double own_top = fmax((double)most->trace->steps - least->trace->steps, own);

            /* Code that stays near the reference is not slow, whatever luck it had in between. */
            bool is_slow = own_top > LEAST_EXCESS * usual_top;
            return is_slow ? fmax(log(own_top / own) / log(usual_top / usual), 1) : 1;
        }
    }
    return 0;
}

static void measure_growth(Program *program, const Bench *bench) {
    g_autoptr(GPtrArray) done = g_ptr_array_new();
    bool all_ran = true;

    /* Code that hangs on a light case is not slow on the others. */
    bool counts_time_outs = !program->allowance.has_run_away;
    FOR_EACH (Case, run, program->cases) {
        if (case_returned(run) ||
            (counts_time_outs && run->trace != NULL && trace_timed_out(run->trace) &&
             run->size > SMALL_CASE_MOST_NODES)) {
            g_ptr_array_add(done, run);
        }
        all_ran &= case_returned(run);
    }
    g_ptr_array_sort(done, compare_usual_steps);

    ExerciseResult *result = program->result;
    double growth = done->len > 0 ? growth_of(done) : 0;
    result->growth = done->len > 0 ? fmax(growth, 1) : 0;
    if (growth > MOST_GROWTH) {
        program->probed_size = SMALL_CASE_MOST_NODES;
        program->probed_steps = G_MAXINT;
    }

    if (growth == 0 && all_ran && result->criteria[CRITERION_EFFICIENCY].graded) {
        const char *why = bench_has(bench, HELPER_REFERENCE)
                              ? "its cases are too much alike in size. Add a large one"
                              : "this copy of the course has no reference to compare with";
        g_free(result->dropped_check);
        result->dropped_check = g_strdup_printf("the efficiency of %s was not measured, since %s",
                                                program->exercise->name, why);
    }
}

/* An output that brings the validator down has no verdict. That is no zero, and stops no class. */
static bool review_cases(Program *program, GError **error) {
    FOR_EACH (Case, run, program->cases) {
        const Verdict *verdict = program_case(run)->verdict;
        if (verdict != NULL && verdict->failure != NULL) {
            bool is_staff = program->grading->staff && verdict->for_staff != NULL;
            return fail_system(
                error,
                "the course's validator for %s failed on this program's output, in "
                "%s: %s%s%s",
                program->exercise->name,
                run->is_hidden && !program->grading->staff ? "a hidden case" : run->name,
                verdict->failure, is_staff ? "\n" : "", is_staff ? verdict->for_staff : "");
        }
    }

    measure_growth(program, program_case(g_ptr_array_index(program->cases, 0))->bench);
    program_remark_on_cases(program);
    return true;
}

static Blame blame(Inquiry *inquiry, Case **shown, Criterion criterion) {
    const Case *run = *shown;
    const char *symptom = run->symptoms[criterion];
    if (symptom == NULL || criterion == CRITERION_MEMORY) {
        return blame_on(symptom);
    }
    if (run->trace != NULL && inquiry_is_too_slow(inquiry, run)) {
        return blame_on(TOO_SLOW);
    }

    const Case *culprit = inquiry_culprit(inquiry, run);
    return culprit != NULL ? blame_on(fault_id(culprit->trace->access.kind))
                           : (Blame){.ids = {symptom}, .is_plain = true};
}

typedef struct {
    Criterion criterion;
    const char *symptom;
} Wanted;

static bool has_symptom(Shrinker *shrinker, Case *run) {
    const Wanted *wanted = shrinker->data;
    return g_strcmp0(run->symptoms[wanted->criterion], wanted->symptom) == 0;
}

/* The case with the shortest input, after one that was generated has been shrunk. */
static Case *smallest_of(Program *program, const Group *group) {
    enum { MOST_RUNS = 600, MOST_SIZE = 200000 };
    Case *smallest[2] = {NULL, NULL}; /* of all, and of those with choices */

    FOR_EACH (Case, run, group->cases) {
        size_t size = g_bytes_get_size(program_case(run)->input);
        for (int i = 0; i < 1 + (program_case(run)->choices != NULL); i++) {
            bool shows_it = run->trace != NULL &&
                            (group->fault == NULL || run->symptoms[CRITERION_MEMORY] != NULL);
            smallest[i] = shows_it && (smallest[i] == NULL ||
                                       size < g_bytes_get_size(program_case(smallest[i])->input))
                              ? run
                              : smallest[i];
        }
    }

    Case *best = smallest[0] != NULL ? smallest[0] : g_ptr_array_index(group->cases, 0);
    Case *seed = smallest[1];
    if (seed == NULL || (trace_was_costly(seed->trace) && !program->allowance.has_run_away)) {
        return case_ref(best);
    }

    Wanted wanted = {group->criterion, seed->symptoms[group->criterion]};
    Shrinker shrinker = {.program = program,
                         .fails_alike = has_symptom,
                         .data = &wanted,
                         .cases_in_child = 1,
                         .size_in_child = 1,
                         .cases_left = MOST_RUNS,
                         .children_left = MOST_RUNS,
                         .size_left = MOST_SIZE};
    g_autoptr(Case) repeated = shrinker_confirm(&shrinker, seed);
    g_autoptr(Case) shrunk = repeated != NULL ? shrink(&shrinker, repeated) : NULL;

    bool is_smaller = shrunk != NULL && g_bytes_get_size(program_case(shrunk)->input) <=
                                            g_bytes_get_size(program_case(best)->input);
    return case_ref(is_smaller ? shrunk : best);
}

static Case *illustrate(Inquiry *inquiry, Group *group, Finding *finding) {
    Case *example = smallest_of(inquiry->program, group);
    program_describe(example, &finding->example);
    return example;
}

/* It has a main of its own. */
static GTree *debug_files(const Exercise *exercise G_GNUC_UNUSED,
                          const Problem *problem G_GNUC_UNUSED) {
    GTree *files = tree_new();
    tree_add_text(files, "main.c", g_strdup(""));
    tree_add_text(files, "case.c", g_strdup(""));
    return files;
}

static const char *const KEYS[] = {"args",          "compare",        "weights",
                                   "outputs",       "exit_status",    "validator_args",
                                   "course_faults", "withheld_tests", NULL};
static const char *const STARTER_FILES[][3] = {
    {"exercises/", ".c", "new-program.txt"},
    {"reference/", ".c", "new-solution.txt"},
    {"exercises/tests/", "/first.in", "new-case.txt"},
    {"reference/tests/", "_generate.c", "new-generator.txt"},
    {NULL},
};

const Kind PROGRAM_KIND = {
    .name = "program",
    .number = 3,
    .trial = "case",
    .keys = KEYS,
    .format = 3,
    .stands_alone = true,
    .starter = {"  points: {tests: 4, memory: 1}", 5, STARTER_FILES},
    .read_package = program_read_package,
    .settle = settle,
    .read_entry = program_read_entry,
    .load_files = program_load_files,
    .write_entry = program_write_entry,
    .hand_out = program_hand_out,
    .verify = program_verify,
    .cases = cases,
    .run_cases = program_run_cases,
    .review_cases = review_cases,
    .ignores_input = program_ignores_input,
    .blame = blame,
    .illustrate = illustrate,
    .debug_files = debug_files,
};

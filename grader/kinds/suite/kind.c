/* A suite is judged by cmocka tests. A building block also gets the seeded cases of block.h. */
#include "kinds/kind.h"
#include "base/text.h"
#include "base/yaml_values.h"
#include "kinds/building_blocks.h"
#include "kinds/describe.h"
#include "kinds/solver.h"
#include "kinds/suite/block.h"
#include "kinds/suite/driver.h"
#include "kinds/suite/files.h"
#include "kinds/suite/runs.h"
#include "run/course_objects.h"

#include <string.h>

/* A test whose name ends in _at_scale counts as a graph of this size. */
enum { NODES_AT_SCALE = 10000, FEWEST_PROBED_ENTRIES = 128 };

typedef struct {
    Case base;
    const Test *test;
} TestCase;

typedef struct {
    BlockFault fault;    /* of the first seeded case that gave a wrong answer */
    const char *test_id; /* what the first test that failed is put down to */
    Fit fit;             /* of that */
} SuiteEvidence;

static void settle(Exercise *exercise) {
    exercise->first_criterion = CRITERION_TESTS;
    exercise->marking = exercise->is_building_block ? MARK_BY_MISTAKES : MARK_BY_TESTS;
    exercise->hidden_failure = "hidden-test-failed";
    exercise->measures_growth = exercise->container != CONTAINER_NONE;
    exercise->criteria = BIT(CRITERION_TESTS) | BIT(CRITERION_MEMORY);
    if (exercise->measures_growth) {
        exercise->criteria |= BIT(CRITERION_EFFICIENCY);
    }
}

/* Its functions are read from its header, later. */
static bool read_entry(Exercise *exercise, const Yaml *entry, GError **error) {
    if (exercise->functions == NULL) {
        exercise->functions = g_new0(char *, 1);
        exercise->uses = g_new0(char *, 1);
    }

    bool is_wanted = true;
    bool is_read = yaml_flag(yaml_get(entry, "seeded_cases"), "seeded_cases", &is_wanted, error);
    exercise->states_no_seeded_cases = !is_wanted;
    return is_read;
}

static bool load_files(Exercise *exercise, const Yaml *entry, GError **error) {
    g_autofree char *header = g_strconcat(exercise->name, ".h", NULL);

    exercise->has_seeded_cases = exercise->is_building_block && !exercise->states_no_seeded_cases &&
                                 course_header_is_compatible(exercise->course, header);
    return suite_load_files(exercise, entry, error);
}

/* Of hidden tests there is only the count. */
static void write_entry(const Exercise *exercise, json_t *entry) {
    json_auto_t *weights = json_object();
    int hidden = exercise->withheld_tests;
    FOR_EACH (Test, test, exercise->tests) {
        hidden += test->hidden;
        if (!test->hidden && test->weight != 1) {
            json_object_set_new(weights, test->name, json_integer(test->weight));
        }
    }

    if (json_object_size(weights) > 0) {
        json_object_set(entry, "weights", weights);
    }
    if (exercise->states_no_seeded_cases) {
        json_object_set_new(entry, "seeded_cases", json_false());
    }
    if (hidden > 0) {
        json_object_set_new(entry, "withheld_tests", json_integer(hidden));
    }
}

static void encode(const Case *run, PlanWriter *plan) {
    plan_call(plan, CALL_SUITE, SUITE_ENTRY);
    plan->entry->test = ((const TestCase *)run)->test->index;
    plan->work_is_known =
        plan->job->exercise->is_building_block && !run->is_hidden && run->size == 0;
}

static bool is_ordinary(const Case *run G_GNUC_UNUSED) {
    return true;
}

static Case *case_for_test(const Test *test);

static Case *copy(const Case *run) {
    return case_for_test(((const TestCase *)run)->test);
}

static Case *case_for_test(const Test *test) {
    static const CaseType type = {
        .bytes = sizeof(TestCase), .copy = copy, .encode = encode, .is_ordinary = is_ordinary};

    Case *run = case_new(&type);
    ((TestCase *)run)->test = test;
    run->name = test->name;
    run->size = g_str_has_suffix(test->name, "_at_scale") ? NODES_AT_SCALE : 0;
    run->weight = test->weight;
    run->is_hidden = test->hidden;
    return run;
}

static const BlockCheck *check_of(const Exercise *block) {
    if (block->container != CONTAINER_NONE) {
        return &CONTAINER_CHECK;
    }
    return g_str_equal(block->name, HEURISTICS_EXERCISE) ? &HEURISTICS_CHECK : &PATH_CHECK;
}

static void add_tests(GPtrArray *all, const Exercise *exercise, bool hidden) {
    FOR_EACH (Test, test, exercise->tests) {
        if (test->hidden == hidden) {
            g_ptr_array_add(all, case_for_test(test));
        }
    }
}

static GPtrArray *cases(const Program *program, GError **error G_GNUC_UNUSED) {
    enum { CASES_IN_FAMILY = 16 };
    const Exercise *exercise = program->exercise;
    GPtrArray *all = cases_new();

    add_tests(all, exercise, false);
    if (exercise->has_seeded_cases) {
        g_autoptr(GRand) random = g_rand_new_with_seed((guint32)exercise->course->seed);
        check_of(exercise)->add_cases(exercise, random, CASES_IN_FAMILY, all);
    }
    add_tests(all, exercise, true);
    return all;
}

/* Sets `fails` if the course's own solution does what the header that we know forbids. */
static bool try_reference(const Program *program, bool *fails, GError **error) {
    g_autoptr(Solver) solver = solver_new(program->grading, NULL, error);
    g_autoptr(GPtrArray) seeded = cases_new();
    const char *refusal = NULL;

    FOR_EACH (Case, run, program->cases) {
        if (run->is_generated) {
            g_ptr_array_add(seeded, run->type->copy(run));
        }
    }
    if (solver == NULL || !solver_prepare(solver, program->exercise, &refusal, error) ||
        (refusal == NULL && !solver_run(solver, program->exercise, seeded, error))) {
        return false;
    }

    FOR_EACH (Case, run, seeded) {
        *fails |= case_is_wrong(run);
    }
    return true;
}

/* A course may have changed what a block means. Then our check is dropped, and that is said. */
static bool review_cases(Program *program, GError **error) {
    const Exercise *block = program->exercise;
    bool any_wrong = false;
    FOR_EACH (Case, run, program->cases) {
        any_wrong |= run->is_generated && case_is_wrong(run);
    }

    bool reference_fails = false;
    if (any_wrong && block->reference != NULL && !try_reference(program, &reference_fails, error)) {
        return false;
    }
    for (guint i = program->cases->len; reference_fails && i-- > 0;) {
        if (((const Case *)g_ptr_array_index(program->cases, i))->is_generated) {
            g_ptr_array_remove_index(program->cases, i);
        }
    }

    if (reference_fails ||
        (block->is_building_block && !block->has_seeded_cases && !block->states_no_seeded_cases)) {
        program->result->dropped_check = g_strdup_printf(
            "%s is judged by its suite alone, since %s. To accept that, write \"seeded_cases: "
            "false\" in its entry",
            block->name,
            reference_fails ? "the course's reference fails the grader's own cases"
                            : "its header no longer declares the functions that the grader calls");
    }
    return true;
}

static Case *probe(const Exercise *exercise, int scale) {
    return exercise->has_seeded_cases ? probe_fill_and_drain(FEWEST_PROBED_ENTRIES * scale) : NULL;
}

static void forget(void *data) {
    SuiteEvidence *evidence = data;
    g_clear_pointer(&evidence->fault.example, case_unref);
    g_free(evidence);
}

static bool diagnose(Inquiry *inquiry, GError **error G_GNUC_UNUSED) {
    SuiteEvidence *evidence = inquiry->diagnosis = g_new0(SuiteEvidence, 1);
    inquiry->forget = forget;

    FOR_EACH (Case, run, inquiry->public) {
        if (run->is_generated && g_strcmp0(run->symptoms[CRITERION_TESTS], "test-failed") == 0) {
            evidence->fault = block_find_fault(inquiry->program, run);
            break;
        }
    }
    return true;
}

/* A suite names a mistake as "[id] message". */
static const char *test_mistake(const BlockFault *container, const Trace *trace) {
    const char *text = trace->ending == END_TEST_FAILED ? trace->detail : "";
    size_t length = text[0] == '[' ? strspn(text + 1, G_CSET_a_2_z G_CSET_DIGITS "-") : 0;
    bool is_named = length > 0 && length <= 60 && text[length + 1] == ']';
    if (!is_named || container->capacity > 0) {
        return container->id != NULL ? container->id : "test-failed";
    }

    g_autofree char *id = g_strndup(text + 1, length);
    return g_intern_string(id);
}

/* A test names a mistake from one look. The name is exact if every small seeded case agrees. */
static Fit fit_of(const Inquiry *inquiry, const char *id) {
    const BlockCheck *check = check_of(inquiry->program->exercise);
    Fit fit = FIT_NONE;

    FOR_EACH (Case, run, inquiry->public) {
        if (!run->is_generated || run->size > MEMCHECK_MOST_NODES) {
            continue;
        }
        if (run->trace == NULL || check->fits == NULL || !check->fits(id, run)) {
            return FIT_NONE;
        }
        fit = FIT_EXACT;
    }
    return fit;
}

static Blame blame(Inquiry *inquiry, Case **shown, Criterion criterion) {
    SuiteEvidence *evidence = inquiry->diagnosis;
    const Case *run = *shown;
    const char *symptom = run->symptoms[criterion];

    /* A container that mislays a node pops an unset one in its place. That is the same failure. */
    if (symptom == fault_id(FAULT_UNINITIALISED) && evidence->fault.id != NULL &&
        case_is_wrong(run)) {
        return (Blame){0};
    }
    if (symptom == NULL || criterion == CRITERION_MEMORY || g_str_equal(symptom, "heap-overrun")) {
        return blame_on(symptom);
    }
    if (run->trace != NULL && inquiry_is_too_slow(inquiry, run)) {
        return blame_on(TOO_SLOW);
    }

    const Case *culprit = inquiry_culprit(inquiry, run);
    if (culprit != NULL) {
        return blame_on(fault_id(culprit->trace->access.kind));
    }

    /* Freed memory holds anything, and memcheck has time for only some of the seeded runs. */
    const Case *faulty = inquiry->first_fault;
    if (run->is_generated && faulty != NULL && faulty->trace->access.kind == FAULT_USE_AFTER_FREE) {
        return blame_on(fault_id(FAULT_USE_AFTER_FREE));
    }

    /* Tests build on each other, so only the first to fail can be trusted to name a cause. */
    if (g_str_equal(symptom, "test-failed")) {
        if (evidence->test_id == NULL) {
            evidence->test_id = test_mistake(&evidence->fault, run->trace);
            evidence->fit = fit_of(inquiry, evidence->test_id);
        }
        return (Blame){.ids = {evidence->test_id}, .is_plain = true, .fit = evidence->fit};
    }
    return (Blame){.ids = {symptom}, .is_plain = true};
}

static bool has_seeded_case(const GPtrArray *cases) {
    FOR_EACH (Case, run, cases) {
        if (run->is_generated) {
            return true;
        }
    }
    return false;
}

/* A test mixes all sorts of calls. So where there are seeded cases, they say what the edge is. */
static void observe(const Inquiry *inquiry, const Case *run, Outcome *outcome) {
    const Exercise *exercise = inquiry->program->exercise;

    if (run->is_generated) {
        check_of(exercise)->observe(exercise, run, outcome);
    } else if (has_seeded_case(inquiry->public)) {
        outcome->is_ordinary = false;
        outcome->edges = EVERY_EDGE;
    }
}

/* Code that does nothing passes some tests, such as the one for no path, but no ordinary case. */
static bool does_real_work(const Inquiry *inquiry) {
    const BlockCheck *check = check_of(inquiry->program->exercise);
    bool is_seeded = has_seeded_case(inquiry->public);

    FOR_EACH (Case, run, inquiry->program->cases) {
        if (run->trace == NULL || run->is_generated != is_seeded) {
            continue;
        }

        bool passes_ordinary = !case_is_wrong(run) && run->type->is_ordinary(run);
        if (passes_ordinary || (is_seeded && check->shows_work != NULL && check->shows_work(run))) {
            return true;
        }
    }
    return false;
}

/* Code that passes every test that could be read, and answers next to no seeded case rightly. A
 * crash or a block that is too short is a fault, and no answer that was looked up. */
static const char *ignores_input(const GPtrArray *cases) {
    enum { PERCENT_OF_NEARLY_ALL = 80 };
    int seeded = 0;
    int wrong = 0;

    FOR_EACH (Case, run, cases) {
        if (!run->is_generated && !run->is_hidden && case_is_wrong(run)) {
            return NULL;
        }
        if (run->is_generated && run->type->is_ordinary(run)) {
            seeded++;
            wrong += g_strcmp0(run->symptoms[CRITERION_TESTS], "test-failed") == 0;
        }
    }
    return seeded > 0 && is_share_of(wrong, seeded, PERCENT_OF_NEARLY_ALL) ? "fitted-to-the-tests"
                                                                           : NULL;
}

/* A seeded case that shows the group's failure, made as small as it can be; or NULL. */
static Case *seeded_example(const Inquiry *inquiry, const Group *group) {
    const SuiteEvidence *evidence = inquiry->diagnosis;
    const Case *first = g_ptr_array_index(group->cases, 0);

    /* A test of a path or a heuristic names its arguments, and one of a container cannot. */
    if (group->criterion != CRITERION_TESTS ||
        (!first->is_generated && inquiry->program->exercise->container == CONTAINER_NONE)) {
        return NULL;
    }
    if (group->id == evidence->test_id && evidence->fault.example != NULL) {
        return case_ref(evidence->fault.example);
    }

    FOR_EACH (Case, run, group->cases) {
        if (run->is_generated && run->trace != NULL) {
            return block_shrink(inquiry->program, run);
        }
    }
    return NULL;
}

static Case *illustrate(Inquiry *inquiry, Group *group, Finding *finding) {
    const Exercise *exercise = inquiry->program->exercise;
    const BlockFault *fault = &((const SuiteEvidence *)inquiry->diagnosis)->fault;
    Case *made = seeded_example(inquiry, group);
    Case *example = made != NULL ? made : case_ref(g_ptr_array_index(group->cases, 0));

    example_begin(&finding->example, example);
    if (made != NULL || (example->is_generated && case_is_wrong(example))) {
        check_of(exercise)->describe(exercise, example, &finding->example);
        finding->example.effort = EFFORT_OF_NO_EXAMPLE - 1;
    } else if (!case_returned(example)) {
        note_ending(finding->example.notes, example);
    }

    if (example == fault->example && fault->capacity > 0) {
        g_autofree char *most = text_with_commas(fault->capacity);
        finding->detail = g_strdup_printf("it holds %s entries, and no more", most);
    }
    return example;
}

static GTree *debug_files(const Exercise *exercise, const Problem *problem G_GNUC_UNUSED) {
    GTree *files = tree_new();
    tree_add(files, "main.c", g_bytes_ref(exercise->suite));
    tree_add_text(files, "case.c", g_strdup(""));
    return files;
}

static const char *const KEYS[] = {"weights", "withheld_tests", "seeded_cases", NULL};

static const char *const STARTER_FILES[][3] = {
    {"exercises/", ".c", "new-suite.txt"},
    {"reference/", ".c", "new-suite.txt"},
    {"exercises/include/", ".h", "new-header.txt"},
    {"exercises/tests/", "_test.c", "new-test.txt"},
    {NULL},
};

const Kind SUITE_KIND = {
    .name = "suite",
    .number = 2,
    .format = 2,
    .trial = "test",
    .keys = KEYS,
    .starter = {"  points: {tests: 4, memory: 1}", 5, STARTER_FILES},
    .settle = settle,
    .read_entry = read_entry,
    .load_files = load_files,
    .write_entry = write_entry,
    .cases = cases,
    .review_cases = review_cases,
    .ignores_input = ignores_input,
    .probe = probe,
    .did_the_work = case_returned,
    .unit = "entries",
    .good_solution = "A good one",
    .diagnose = diagnose,
    .blame = blame,
    .observe = observe,
    .does_real_work = does_real_work,
    .illustrate = illustrate,
    .debug_files = debug_files,
};

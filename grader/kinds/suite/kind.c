/* A suite is judged by cmocka tests. The grader can also drive a container by itself. */
#include "kinds/kind.h"
#include "base/text.h"
#include "kinds/describe.h"
#include "kinds/suite/describe.h"
#include "kinds/suite/driver.h"
#include "kinds/suite/files.h"
#include "kinds/suite/operations.h"
#include "model/lessons.h"
#include "run/course_objects.h"

#include <string.h>

/* A test whose name ends in _at_scale counts as a graph of this size. */
enum { NODES_AT_SCALE = 10000, FEWEST_PROBED_ENTRIES = 128 };

typedef struct {
    Case base;
    const Test *test;
} TestCase;

typedef struct {
    ContainerFault container;
    const char *test_id; /* what the first test that failed is put down to */
} SuiteEvidence;

static void settle(Exercise *exercise) {
    exercise->first_criterion = CRITERION_TESTS;
    exercise->measures_growth = exercise->container != CONTAINER_NONE;
    exercise->criteria = BIT(CRITERION_TESTS) | BIT(CRITERION_MEMORY);
    if (exercise->measures_growth) {
        exercise->criteria |= BIT(CRITERION_EFFICIENCY);
    }
}

/* Its functions are read from its header, later. */
static bool read_entry(Exercise *exercise, const Yaml *entry G_GNUC_UNUSED,
                       GError **error G_GNUC_UNUSED) {
    if (exercise->functions == NULL) {
        exercise->functions = g_new0(char *, 1);
        exercise->uses = g_new0(char *, 1);
    }
    return true;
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
    if (hidden > 0) {
        json_object_set_new(entry, "withheld_tests", json_integer(hidden));
    }
}

static void encode(const Case *run, PlanWriter *plan) {
    plan_call(plan, CALL_SUITE, SUITE_ENTRY);
    plan->entry->test = ((const TestCase *)run)->test->index;
    plan->work_is_known = plan->job->exercise->is_preset && !run->is_hidden && run->size == 0;
}

static bool is_ordinary(const Case *run G_GNUC_UNUSED) {
    return true;
}

static GPtrArray *cases(const Exercise *exercise, const GPtrArray *chosen G_GNUC_UNUSED) {
    static const CaseType type = {
        .bytes = sizeof(TestCase), .encode = encode, .is_ordinary = is_ordinary};

    GPtrArray *all = cases_new();
    FOR_EACH (Test, test, exercise->tests) {
        Case *run = case_new(&type);
        ((TestCase *)run)->test = test;
        run->name = test->name;
        run->size = g_str_has_suffix(test->name, "_at_scale") ? NODES_AT_SCALE : 0;
        run->weight = test->weight;
        run->is_hidden = test->hidden;
        g_ptr_array_add(all, run);
    }
    return all;
}

/* Whether it is a container, with the header that the harness knows. */
static bool can_be_driven(const Exercise *exercise) {
    g_autofree char *header = g_strconcat(exercise->name, ".h", NULL);
    return exercise->container != CONTAINER_NONE &&
           course_header_is_built_in(exercise->course, header);
}

static Case *probe(const Exercise *exercise, int scale) {
    return can_be_driven(exercise) ? probe_fill_and_drain(FEWEST_PROBED_ENTRIES * scale) : NULL;
}

static bool diagnose(Inquiry *inquiry, GError **error G_GNUC_UNUSED) {
    SuiteEvidence *evidence = inquiry->diagnosis = g_new0(SuiteEvidence, 1);
    if (inquiry->any_wrong && !inquiry->any_timed_out &&
        can_be_driven(inquiry->program->exercise)) {
        evidence->container = container_find_fault(inquiry->program);
    }
    return true;
}

static void forget(void *data) {
    SuiteEvidence *evidence = data;
    g_clear_pointer(&evidence->container.example, case_unref);
    g_free(evidence);
}

/* A suite names a mistake as "[id] message". */
static const char *test_mistake(const ContainerFault *container, const Trace *trace) {
    const char *text = trace->detail;
    size_t length = text[0] == '[' ? strspn(text + 1, G_CSET_a_2_z G_CSET_DIGITS "-") : 0;
    bool is_named = length > 0 && length <= 60 && text[length + 1] == ']';
    if (!is_named || container->capacity > 0) {
        return container->id != NULL ? container->id : "test-failed";
    }

    g_autofree char *id = g_strndup(text + 1, length);
    return g_intern_string(id);
}

static Blame blame(Inquiry *inquiry, Case **shown, Criterion criterion) {
    SuiteEvidence *evidence = inquiry->diagnosis;
    const Case *run = *shown;
    const char *symptom = run->symptoms[criterion];
    if (symptom == NULL || criterion == CRITERION_MEMORY) {
        return blame_on(symptom);
    }
    if (run->trace != NULL && inquiry_is_too_slow(inquiry, run)) {
        return blame_on(TOO_SLOW);
    }

    const Case *culprit = inquiry_culprit(inquiry, run);
    if (culprit != NULL) {
        return blame_on(fault_id(culprit->trace->access.kind));
    }

    /* Tests build on each other, so only the first to fail can be trusted to name a cause. */
    if (run->trace != NULL && run->trace->ending == END_TEST_FAILED) {
        if (evidence->test_id == NULL) {
            evidence->test_id = test_mistake(&evidence->container, run->trace);
        }
        symptom = evidence->test_id;
    }
    return (Blame){.ids = {symptom}, .is_plain = true};
}

/* A built-in suite has six to ten tests, of which one or two try an edge. So a third is more than
 * the edges, and 85% leaves one test that passes. */
enum { PERCENT_OF_THE_HEART = 30, PERCENT_OF_NEARLY_ALL = 85 };

static Severity severity(const Inquiry *inquiry, const Group *group) {
    Severity usual = lesson_severity(group->id);
    if (usual >= SEVERITY_HEART) {
        return usual;
    }

    Reach reach = inquiry_reach(inquiry, group->is_plain ? NULL : group->id, CRITERION_MEMORY);
    if (reach.failed == 0 || !is_share_of(reach.failed, reach.total, PERCENT_OF_THE_HEART)) {
        return SEVERITY_EDGE;
    }
    if (reach.failed == reach.total) {
        return SEVERITY_ALL;
    }
    return is_share_of(reach.failed, reach.total, PERCENT_OF_NEARLY_ALL) ? SEVERITY_ANOTHER
                                                                         : SEVERITY_HEART;
}

static Case *illustrate(Inquiry *inquiry, Group *group, Finding *finding) {
    const SuiteEvidence *evidence = inquiry->diagnosis;
    const ContainerFault *container = &evidence->container;
    bool was_driven = group->criterion == CRITERION_TESTS && container->example != NULL &&
                      g_strcmp0(group->id, evidence->test_id) == 0;

    if (!was_driven) {
        Case *first = g_ptr_array_index(group->cases, 0);
        example_begin(&finding->example, first);
        if (!case_returned(first)) {
            note_ending(finding->example.notes, first);
        }
        return case_ref(first);
    }

    operations_describe(inquiry->program->exercise, container->example, &finding->example);
    if (container->capacity > 0) {
        g_autofree char *most = text_with_commas(container->capacity);
        finding->detail = g_strdup_printf("it holds %s entries, and no more", most);
    }
    return case_ref(container->example);
}

static GTree *debug_files(const Exercise *exercise, const Problem *problem G_GNUC_UNUSED) {
    GTree *files = tree_new();
    tree_add(files, "main.c", g_bytes_ref(exercise->suite));
    tree_add_text(files, "case.c", g_strdup(""));
    return files;
}

static const char *const KEYS[] = {"weights", "withheld_tests", NULL};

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
    .trial = "test",
    .keys = KEYS,
    .starter = {"  points: {tests: 4, memory: 1}", 5, STARTER_FILES},
    .settle = settle,
    .read_entry = read_entry,
    .load_files = suite_load_files,
    .write_entry = write_entry,
    .cases = cases,
    .probe = probe,
    .did_the_work = case_returned,
    .unit = "entries",
    .good_solution = "A good one",
    .diagnose = diagnose,
    .blame = blame,
    .severity = severity,
    .illustrate = illustrate,
    .forget = forget,
    .debug_files = debug_files,
};

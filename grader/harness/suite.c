/* Runs a cmocka suite one test at a time. The suite is compiled so that its main hands its list
 * of tests to pathgrade_run_tests. */
#include "harness/calls.h"
#include "harness/cases.h"
#include "harness/output.h"
#include "harness/stop.h"

#include <setjmp.h>
#include <stdarg.h>

#include "harness/steps.h"
#include <cmocka.h>
#include <string.h>

static const struct CMUnitTest *suite_tests;
static int tests_before; /* in the groups that main has run already */
static CMFixtureFunction suite_setup;
static CMFixtureFunction suite_teardown;
static void *suite_state;
static const PlanCase *running;

static void call_test(const PlanCase *plan) {
    const struct CMUnitTest *test = &suite_tests[plan->test - tests_before];
    void *state = suite_state != NULL ? suite_state : test->initial_state;
    if (test->setup_func != NULL) {
        assert_int_equal(test->setup_func(&state), 0);
    }

    test->test_func(&state);
    if (test->teardown_func != NULL) {
        assert_int_equal(test->teardown_func(&state), 0);
    }
}

static void measure_test(void **state) {
    suite_state = *state;
    stop_on_signals(); /* cmocka has just put its own handlers in, which would lose the line. */
    case_measure(call_test, running);
}

/* cmocka prints why a test failed after this, and the student's code no longer prints. */
static int listen_to_cmocka(void **state __attribute__((unused))) {
    steps_end_call();
    output_use(OUTPUT_AS_DETAIL);
    return 0;
}

static void run_case(const PlanCase *plan) {
    running = plan;

    const struct CMUnitTest test = {
        .name = "", .test_func = measure_test, .teardown_func = listen_to_cmocka};
    int failures = _cmocka_run_group_tests("", &test, 1, suite_setup, suite_teardown);
    output_use(OUTPUT_DROPPED);
    if (failures != 0) {
        /* A failed test leaves memory and state behind, so the next gets a new process. */
        case_count_memcheck_errors();
        harness.record->ending = END_TEST_FAILED;
        if (harness.take_moment != NULL) {
            harness.take_moment(MOMENT_END);
        }
        leave(0);
    }
    memset(harness.record->detail, 0, sizeof harness.record->detail);
}

bool suite_run_tests(const struct CMUnitTest *tests, size_t count, CMFixtureFunction setup,
                     CMFixtureFunction teardown) {
    suite_tests = tests;
    suite_setup = setup;
    suite_teardown = teardown;

    int end = 0;
    while (end < harness.plan->case_count &&
           harness.plan->cases[end].test < tests_before + (int)count) {
        end++;
    }

    output_use(OUTPUT_DROPPED);
    bool more = cases_run(run_case, end);
    tests_before = more ? tests_before + (int)count : 0;
    return more;
}

EXPORT int pathgrade_run_tests(const char *group, const struct CMUnitTest *tests, size_t count,
                               CMFixtureFunction setup, CMFixtureFunction teardown);

int pathgrade_run_tests(const char *group __attribute__((unused)), const struct CMUnitTest *tests,
                        size_t count, CMFixtureFunction setup, CMFixtureFunction teardown) {
    if (!suite_run_tests(tests, count, setup, teardown)) {
        leave(0);
    }
    return 0;
}

void suite_run(void *main_function) {
    int (*suite_main)(int count, char **arguments) = NULL;
    char *arguments[] = {NULL};
    memcpy(&suite_main, &main_function, sizeof suite_main);
    suite_main(0, arguments);
    stop_case(END_NOT_LOADED, 0, "the suite's main does not run every test that the file lists");
}

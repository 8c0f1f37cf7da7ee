/* Whatever a child logs is read, judged, diagnosed and worded. */
#include "kinds/maps.h"
#include "kinds/presets.h"
#include "kinds/search/cases.h"
#include "kinds/search/describe.h"
#include "kinds/search/diagnosis.h"
#include "kinds/search/drawing.h"
#include "report/notes.h"
#include "run/plan.h"
#include "support/fuzz.h"

static void word(const Exercise *search, Case *run, Criterion criterion) {
    Course nothing = {0};
    g_autoptr(Result) result = result_new(&nothing, "");
    Finding *finding = exercise_result_add_finding(result_add_exercise(result, search),
                                                   run->symptoms[criterion], criterion);
    search_describe(search,
                    (Failure){.run = run, .criterion = criterion, .has_counterexample = true},
                    &finding->example);

    g_autofree char *message = finding_message(finding, search);
    g_assert(g_utf8_validate(message, -1, NULL) &&
             g_utf8_validate(finding->example.drawing, -1, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) presets = presets_new();
    g_autoptr(GPtrArray) searches = exercises_on_graphs(presets);
    const Exercise *search = g_ptr_array_index(searches, size % searches->len);
    g_autoptr(Graph) grid = graph_from_cells(".3..#....", 3, 3, 8);
    g_autoptr(Problem) problem = problem_on_grid(grid, 0, 8, HEURISTIC_MANHATTAN);
    g_autoptr(GPtrArray) cases = cases_new();
    while (cases->len < 3) {
        g_ptr_array_add(cases, case_for_problem(NULL, problem));
    }
    Job job = {.limits = &(Limits){.output_bytes = 6},
               .cases = (Case *const *)cases->pdata,
               .case_count = (int)cases->len};
    g_autoptr(GPtrArray) traces = traces_new();
    log_read(&job, data, size, traces);
    g_assert(traces->len >= 1 && traces->len <= cases->len);

    g_autoptr(GPtrArray) evidence = g_ptr_array_new();
    for (guint i = 0; i < traces->len; i++) {
        Case *run = g_ptr_array_index(cases, i);
        run->trace = trace_ref(g_ptr_array_index(traces, i));
        case_judge(search, run);
        for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
            if (run->symptoms[criterion] != NULL) {
                word(search, run, criterion);
            }
        }
        for (int copy = 0; copy < 20; copy++) {
            g_ptr_array_add(evidence, run); /* No mistake is named on less. */
        }
    }
    diagnose(search, evidence);
    return 0;
}

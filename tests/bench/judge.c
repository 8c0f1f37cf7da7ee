/* For each search, prints the seconds that judging one trace takes, and those that the reference
 * took to make it. Usage: judge SIDE SCRATCH */
#include "course/course_folder.h"
#include "kinds/maps.h"
#include "kinds/search/cases.h"
#include "kinds/solver.h"

#include <stdio.h>

enum { ROUNDS = 7 };

/* Corner to corner, through a field in which a tenth of the cells are walls. */
static Problem *problem_of_side(int side) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *cells = g_strnfill((gsize)side * (gsize)side, CELL_OPEN);
    for (int cell = side; cell < side * (side - 1); cell++) {
        cells[cell] = g_rand_int_range(random, 0, 10) == 0 ? CELL_WALL : CELL_OPEN;
    }
    g_autoptr(Graph) grid = graph_from_cells(cells, side, side, 8);
    return problem_on_grid(grid, 0, side * side - 1, HEURISTIC_OCTILE);
}

static bool measure(Solver *solver, const Exercise *search, Problem *problem, GError **error) {
    const char *refusal = NULL;
    gint64 judged_us = G_MAXINT64;
    gint64 searched_us = G_MAXINT64;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GPtrArray) cases = cases_new();
        Case *run = case_for_problem(NULL, problem);
        g_ptr_array_add(cases, run);
        if (!solver_prepare(solver, search, &refusal, error) ||
            !solver_run(solver, search, cases, error)) {
            return false;
        }
        gint64 began = g_get_monotonic_time();
        case_judge(search, run);
        gint64 spent_us = g_get_monotonic_time() - began;
        if (case_is_wrong(run)) {
            return fail_system(error, "the reference's %s failed", search->name);
        }
        judged_us = MIN(judged_us, spent_us);
        searched_us = MIN(searched_us, run->trace->microseconds);
    }
    printf("%s %f %f\n", search->name, (double)judged_us / G_USEC_PER_SEC,
           (double)searched_us / G_USEC_PER_SEC);
    return true;
}

int main(int count, char **arguments) {
    g_assert(count == 3);
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = problem_of_side((int)g_ascii_strtoll(arguments[1], NULL, 10));
    g_autoptr(Sandbox) sandbox = toolchain_probe_sandbox(NULL);
    g_autoptr(Course) course = course_open(".", &error);
    g_autoptr(Toolchain) tools =
        course != NULL ? toolchain_find(sandbox, arguments[2], false, &error) : NULL;
    Grading grading = {.course = course, .tools = tools};
    g_autoptr(Solver) solver = tools != NULL ? solver_new(&grading, NULL, &error) : NULL;
    g_autoptr(GPtrArray) searches = solver != NULL ? course_searches(course) : g_ptr_array_new();
    for (guint i = 0; error == NULL && i < searches->len; i++) {
        measure(solver, g_ptr_array_index(searches, i), problem, &error);
    }
    if (error != NULL) {
        (void)fprintf(stderr, "%s\n", error->message);
    }
    return error != NULL;
}

/* How the code's steps grow with the size of its input. */
#include "base/each.h"
#include "grade/steps.h"
#include "kinds/kind.h"

#include <math.h>

enum { SIZES = 3, FACTOR = 4, SMALL_CASE = 128, LARGEST_PROBE = 512 };

static bool hangs_on_a_small_case(const Program *program) {
    FOR_EACH (Case, run, program->cases) {
        if (run->trace != NULL && trace_timed_out(run->trace) && run->size <= SMALL_CASE &&
            !run->is_hidden) {
            return true;
        }
    }
    return false;
}

bool program_measure_growth(Program *program, GError **error) {
    const Exercise *exercise = program->exercise;
    if (!exercise->measures_growth || exercise->kind->probe == NULL ||
        hangs_on_a_small_case(program)) {
        return true;
    }

    g_autoptr(GPtrArray) probes = cases_new();
    for (int scale = 1; probes->len < SIZES; scale *= FACTOR) {
        Case *probe = exercise->kind->probe(exercise, scale);
        if (probe == NULL) {
            return true;
        }
        g_ptr_array_add(probes, probe);
    }

    double steps[SIZES];
    for (int i = 0; i < SIZES; i++) {
        Case **rest = (Case **)probes->pdata + i;
        long spent_ms = 0;
        if (rest[0]->trace == NULL &&
            program_run_once(program, rest, SIZES - i, &spent_ms, error) < 0) {
            return false;
        }

        /* Its steps count only if it did the work, whatever it then returned. */
        if (trace_timed_out(rest[0]->trace) || !exercise->kind->did_the_work(rest[0])) {
            return true;
        }
        steps[i] = rest[0]->trace->steps;
    }

    /* Differences leave out what every call costs, such as clearing an array of a fixed size. */
    double ratio = (steps[2] - steps[1]) / fmax(steps[1] - steps[0], 1);
    program->result->growth = fmax(log(fmax(ratio, 1)) / log(FACTOR), 1);
    program->probed_size = LARGEST_PROBE;
    program->probed_steps = steps[SIZES - 1];
    return true;
}

char *program_growth_text(const Program *program) {
    const Kind *kind = program->exercise->kind;
    int power = (int)lround(program->result->growth);
    if (kind->probe == NULL) {
        return g_strdup_printf(
            "where the course's solution takes twice the steps, it takes about %d times as many",
            1 << MIN(power, 20));
    }

    return g_strdup_printf(
        "its steps grow as n^%d: twice the %s take about %d times the work. %s needs only a little "
        "over twice",
        power, kind->unit, 1 << MIN(power, 20), kind->good_solution);
}

/* How the code's steps grow with the size of its input. */
#include "grade/program.h"
#include "kinds/search/probes.h"
#include "run/course_objects.h"

#include <math.h>

enum { SIZES = 3, FACTOR = 4, SMALLEST_GRAPH = 32, FEWEST_ENTRIES = 128 };

bool program_can_be_driven(const Program *program) {
    const Exercise *exercise = program->exercise;
    g_autofree char *header = g_strconcat(exercise->name, ".h", NULL);
    return exercise->container != CONTAINER_NONE &&
           course_header_is_built_in(exercise->course, header);
}

static bool hangs_on_a_small_case(const Program *program) {
    FOR_EACH (Case, run, program->cases) {
        if (run->trace != NULL && trace_timed_out(run->trace) &&
            case_node_count(run) <= SMALLEST_GRAPH * FACTOR && !case_is_hidden(run)) {
            return true;
        }
    }
    return false;
}

/* Its steps count only if it did the work, whatever it then returned. */
static bool did_the_work(const Case *run) {
    if (run->trace == NULL || trace_timed_out(run->trace)) {
        return false;
    }
    if (run->operations != NULL) {
        return case_returned(run);
    }
    return is_share_of(run->trace->visits->len, case_node_count(run), 90);
}

bool program_measure_growth(Program *program, GError **error) {
    const Exercise *exercise = program->exercise;
    bool is_container = exercise->kind == KIND_SUITE;
    if (!exercise_measures_growth(exercise) || (is_container && !program_can_be_driven(program)) ||
        hangs_on_a_small_case(program)) {
        return true;
    }

    g_autoptr(GPtrArray) probes = cases_new();
    for (int size = is_container ? FEWEST_ENTRIES : SMALLEST_GRAPH; probes->len < SIZES;
         size *= FACTOR) {
        g_ptr_array_add(probes, is_container ? probe_fill_and_drain(size)
                                             : probe_graph(exercise, PROBE_MESH, size));
    }

    double steps[SIZES];
    for (int i = 0; i < SIZES; i++) {
        Case **rest = (Case **)probes->pdata + i;
        long spent_ms = 0;
        if (rest[0]->trace == NULL &&
            program_run_once(program, rest, SIZES - i, &spent_ms, error) < 0) {
            return false;
        }
        if (!did_the_work(rest[0])) {
            return true;
        }
        steps[i] = rest[0]->trace->steps;
    }

    /* Differences leave out what every call costs, such as clearing an array of a fixed size. */
    double ratio = (steps[2] - steps[1]) / fmax(steps[1] - steps[0], 1);
    program->result->growth = fmax(log(fmax(ratio, 1)) / log(FACTOR), 1);
    program->probed_steps = steps[SIZES - 1];
    return true;
}

bool program_is_too_slow_for(const Program *program, const Case *run) {
    enum { STEPS_THAT_TAKE_TIME = 100000000 };
    double growth = program->result->growth;
    double times_larger = (double)case_node_count(run) / (SMALLEST_GRAPH * FACTOR * FACTOR);
    return growth > MOST_GROWTH && times_larger > 1 &&
           program->probed_steps * pow(times_larger, growth) > STEPS_THAT_TAKE_TIME;
}

char *program_growth_text(const Program *program) {
    int power = (int)lround(program->result->growth);
    return g_strdup_printf(
        "its steps grow as n^%d: twice the %s take about %d times the work. %s needs only a little "
        "over twice",
        power, program->exercise->kind == KIND_SUITE ? "entries" : "nodes", 1 << MIN(power, 20),
        program->exercise->kind == KIND_SUITE ? "A good one" : "A search with a good frontier");
}

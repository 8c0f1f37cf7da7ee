/* One walk over a Result both writes and reads it, so the two cannot disagree. */
#include "grade/evidence.h"

#include "kinds/search/order.h"

#include <string.h>

enum { ABSENT = -1, FOLLOWS = -2, SEAL_BYTES = 32 };

typedef struct {
    GByteArray *out;     /* NULL when reading */
    const guint8 *at;    /* when reading */
    GPtrArray *shared;   /* What the course holds, and then each object that has been passed. */
    GHashTable *numbers; /* those objects to their places, from 1 */
} Tape;

#define PASS(tape, value) pass_bytes(tape, &(value), sizeof(value))

static bool is_reading(const Tape *tape) {
    return tape->out == NULL;
}

static void pass_bytes(Tape *tape, void *bytes, size_t size) {
    if (!is_reading(tape)) {
        g_byte_array_append(tape->out, bytes, (guint)size);
    } else if (size > 0) {
        memcpy(bytes, tape->at, size);
        tape->at += size;
    }
}

/* Returns the number that was written: when reading, the one given is ignored. */
static int pass_number(Tape *tape, int number) {
    PASS(tape, number);
    return number;
}

static void pass_text(Tape *tape, char **text) {
    int length = pass_number(tape, *text != NULL ? (int)strlen(*text) : ABSENT);
    if (is_reading(tape)) {
        g_free(*text);
        *text = length != ABSENT ? g_malloc0((size_t)length + 1) : NULL;
    }
    pass_bytes(tape, *text, (size_t)MAX(length, 0));
}

static void pass_name(Tape *tape, const char **name) {
    g_autofree char *text = is_reading(tape) ? NULL : g_strdup(*name);
    pass_text(tape, &text);
    if (is_reading(tape)) {
        *name = g_intern_string(text);
    }
}

static void pass_texts(Tape *tape, GPtrArray *texts) {
    g_ptr_array_set_size(texts, pass_number(tape, (int)texts->len));
    for (guint i = 0; i < texts->len; i++) {
        pass_text(tape, (char **)&texts->pdata[i]);
    }
}

/* Any pointer in an element must be passed by itself afterwards. */
static void pass_array(Tape *tape, GArray **array, guint element_bytes) {
    int count = pass_number(tape, *array != NULL ? (int)(*array)->len : ABSENT);
    if (count == ABSENT) {
        return;
    }

    if (*array == NULL) {
        *array = g_array_new(FALSE, FALSE, element_bytes);
    }
    g_array_set_size(*array, (guint)count);
    pass_bytes(tape, (*array)->data, (size_t)count * element_bytes);
}

static void share(Tape *tape, const void *object) {
    g_ptr_array_add(tape->shared, (void *)object);
    g_hash_table_insert(tape->numbers, (void *)object, GUINT_TO_POINTER(tape->shared->len));
}

/* Passes a pointer that is NULL or shared. Returns false for any other: its contents follow. */
static bool pass_shared(Tape *tape, void *pointer) {
    void **object = pointer;
    int place = GPOINTER_TO_INT(g_hash_table_lookup(tape->numbers, *object));
    int number = place > 0 ? place - 1 : FOLLOWS;

    number = pass_number(tape, *object != NULL ? number : ABSENT);
    if (is_reading(tape)) {
        *object = number >= 0 ? g_ptr_array_index(tape->shared, number) : NULL;
    }
    return number != FOLLOWS;
}

static Graph *pass_grid(Tape *tape, Graph *graph) {
    Graph shape = graph != NULL ? *graph : (Graph){0};
    PASS(tape, shape.width);
    PASS(tape, shape.height);
    PASS(tape, shape.moves);

    size_t size = (size_t)shape.width * (size_t)shape.height;
    g_autofree char *cells = graph != NULL ? g_memdup2(graph->cells, size) : g_malloc(size);
    pass_bytes(tape, cells, size);
    return graph != NULL ? graph : graph_from_cells(cells, shape.width, shape.height, shape.moves);
}

static Graph *pass_links(Tape *tape, Graph *graph) {
    int node_count = pass_number(tape, graph != NULL ? graph->node_count : 0);
    g_autoptr(GArray) links = graph != NULL ? graph_links(graph) : links_new();
    pass_array(tape, &links, sizeof(Link));

    g_autoptr(GPtrArray) names = texts_new();
    if (graph != NULL && graph->names != NULL) {
        texts_add_all(names, graph->names);
    }
    pass_texts(tape, names);

    if (graph != NULL) {
        return graph;
    }
    return graph_from_links(node_count, links, names->len > 0 ? names : NULL);
}

/* Here and below, what is read is a new reference. */
static void pass_graph(Tape *tape, Graph **graph) {
    if (pass_shared(tape, graph)) {
        *graph = is_reading(tape) ? graph_ref(*graph) : *graph;
        return;
    }

    bool is_grid = pass_number(tape, *graph != NULL && (*graph)->cells != NULL);
    *graph = is_grid ? pass_grid(tape, *graph) : pass_links(tape, *graph);
    share(tape, *graph);
}

static void pass_problem(Tape *tape, Problem **problem) {
    if (pass_shared(tape, problem)) {
        *problem = is_reading(tape) && *problem != NULL ? problem_ref(*problem) : *problem;
        return;
    }

    Problem given = *problem != NULL ? **problem : (Problem){0};
    pass_graph(tape, &given.graph);
    PASS(tape, given.start);
    PASS(tape, given.goal);
    PASS(tape, given.heuristic);
    PASS(tape, given.solvable);
    PASS(tape, given.least_cost);
    PASS(tape, given.fewest_edges);

    size_t count = pass_number(tape, given.estimates != NULL) ? (size_t)given.graph->node_count : 0;
    g_autofree double *read = is_reading(tape) ? g_new(double, count) : NULL;
    pass_bytes(tape, is_reading(tape) ? read : given.estimates, count * sizeof(double));

    if (is_reading(tape)) {
        *problem = problem_with_estimates(&given, given.heuristic, read);
        graph_unref(given.graph);
    }
    share(tape, *problem);
}

static void pass_place(Tape *tape, Place *place) {
    pass_text(tape, &place->file);
    PASS(tape, place->line);
}

static void pass_fault(Tape *tape, MemoryFault *fault) {
    PASS(tape, fault->kind);
    pass_place(tape, &fault->place);
    pass_text(tape, &fault->detail);
}

static void pass_trace(Tape *tape, Trace *trace) {
    PASS(tape, trace->ending);
    PASS(tape, trace->code);
    pass_text(tape, &trace->detail);
    PASS(tape, trace->unrecorded);
    pass_place(tape, &trace->place);

    pass_array(tape, &trace->visits, sizeof(int));
    pass_array(tape, &trace->path, sizeof(int));
    PASS(tape, trace->path_state);
    pass_text(tape, &trace->output);
    PASS(tape, trace->output_cut);

    PASS(tape, trace->steps);
    PASS(tape, trace->stack_depths);
    PASS(tape, trace->recursed);
    PASS(tape, trace->nodes_read);
    PASS(tape, trace->peak_bytes);

    pass_fault(tape, &trace->access);
    pass_fault(tape, &trace->leak);
    PASS(tape, trace->memcheck_errors);
    PASS(tape, trace->lost_blocks);
}

/* Only a case that was run is kept in a result. */
static void pass_case(Tape *tape, Case **pointer) {
    if (pass_number(tape, *pointer != NULL) == 0) {
        return;
    }

    if (is_reading(tape)) {
        *pointer = case_for_operations(NULL);
        (*pointer)->trace = trace_new(END_RETURNED);
    }

    Case *run = *pointer;
    g_assert(run != NULL);
    pass_shared(tape, &run->scenario);
    pass_shared(tape, &run->test);
    pass_name(tape, &run->name);
    pass_problem(tape, &run->problem);
    pass_problem(tape, &run->earlier);
    pass_array(tape, &run->operations, sizeof(Operation));
    pass_trace(tape, run->trace);

    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        pass_name(tape, &run->verdict.symptoms[criterion]);
    }
    pass_bytes(tape, &run->verdict.order, sizeof(Verdict) - offsetof(Verdict, order));
}

static void pass_finding(Tape *tape, Finding *finding) {
    pass_name(tape, &finding->id);
    PASS(tape, finding->criterion);
    PASS(tape, finding->ordinal);
    pass_name(tape, &finding->scenario);
    PASS(tape, finding->more_scenarios);

    pass_text(tape, &finding->file);
    PASS(tape, finding->line);
    pass_text(tape, &finding->source_line);
    pass_text(tape, &finding->detail);
    pass_text(tape, &finding->excerpt);

    pass_case(tape, &finding->example);
    PASS(tape, finding->has_counterexample);
    PASS(tape, finding->about_estimates);
    pass_array(tape, &finding->correction.legal, sizeof(int));
    pass_array(tape, &finding->correction.frontier, sizeof(FrontierEntry));

    PASS(tape, finding->charge.points);
    pass_name(tape, &finding->charge.pool);
    PASS(tape, finding->charge.is_fixed);
}

static void pass_replay(Tape *tape, const Exercise *search, Replay **replay) {
    g_autoptr(Case) run = *replay != NULL ? case_ref((*replay)->run) : NULL;
    pass_case(tape, &run);
    if (is_reading(tape) && run != NULL) {
        *replay = order_replay(search, run);
    }
}

static void pass_replays(Tape *tape, ExerciseResult *result) {
    int count = pass_number(tape, (int)result->replays->len);
    for (int i = 0; i < count; i++) {
        if (is_reading(tape)) {
            g_ptr_array_add(result->replays, g_new0(ReplayPair, 1));
        }

        ReplayPair *pair = g_ptr_array_index(result->replays, i);
        pair->search = result->exercise;
        pass_problem(tape, &pair->problem);
        pass_shared(tape, &pair->scenario);
        pass_name(tape, &pair->finding);
        pass_replay(tape, pair->search, &pair->own);
        pass_replay(tape, pair->search, &pair->reference);
    }
}

static void pass_scenarios(Tape *tape, GArray *scenarios) {
    g_array_set_size(scenarios, (guint)pass_number(tape, (int)scenarios->len));
    for (guint i = 0; i < scenarios->len; i++) {
        ScenarioResult *scenario = &g_array_index(scenarios, ScenarioResult, i);
        pass_name(tape, &scenario->name);
        PASS(tape, scenario->passed);
        PASS(tape, scenario->generated);
        PASS(tape, scenario->hidden);
        PASS(tape, scenario->case_count);
        PASS(tape, scenario->visits);
        PASS(tape, scenario->weight);
        PASS(tape, scenario->counted);
        PASS(tape, scenario->failed);
        PASS(tape, scenario->wrong_visits);
    }
}

static void pass_exercise(Tape *tape, ExerciseResult *result) {
    pass_shared(tape, &result->exercise);
    PASS(tape, result->status);
    pass_text(tape, &result->file);
    PASS(tape, result->line);
    PASS(tape, result->criteria);
    PASS(tape, result->hidden);
    PASS(tape, result->is_itemised);
    PASS(tape, result->growth);
    pass_text(tape, &result->note);
    pass_text(tape, &result->source);
    pass_text(tape, &result->warnings);
    pass_texts(tape, result->own_versions);

    int count = pass_number(tape, (int)result->findings->len);
    for (int i = 0; i < count; i++) {
        if (is_reading(tape)) {
            exercise_result_add_finding(result, NULL, CRITERION_COUNT);
        }
        pass_finding(tape, g_ptr_array_index(result->findings, i));
    }

    pass_scenarios(tape, result->scenarios);
    pass_scenarios(tape, result->withheld);
    pass_replays(tape, result);
}

static void share_course(Tape *tape, const Course *course) {
    FOR_EACH (Exercise, exercise, course->known) {
        share(tape, exercise);
        FOR_EACH (Test, test, exercise->tests) {
            share(tape, test);
        }
    }

    FOR_EACH (Scenario, scenario, course->scenarios) {
        share(tape, scenario);
        FOR_EACH (Problem, problem, scenario->problems) {
            share(tape, problem);
            share(tape, problem->graph);
        }
    }
}

static void pass_result(Tape tape, Result *result) {
    g_autoptr(GPtrArray) shared = tape.shared = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = tape.numbers = g_hash_table_new(NULL, NULL);
    share_course(&tape, result->course);

    pass_text(&tape, &result->submission);
    PASS(&tape, result->staff);
    PASS(&tape, result->seconds);
    pass_texts(&tape, result->left_out);
    pass_texts(&tape, result->ignored);
    pass_texts(&tape, result->warnings);

    pass_text(&tape, &result->environment.compiler);
    pass_text(&tape, &result->environment.valgrind);
    PASS(&tape, result->environment.landlock_abi);
    PASS(&tape, result->environment.seccomp);
    PASS(&tape, result->environment.dropped_root);

    int count = pass_number(&tape, (int)result->exercises->len);
    for (int i = 0; i < count; i++) {
        if (is_reading(&tape)) {
            result_add_exercise(result, NULL);
        }
        pass_exercise(&tape, g_ptr_array_index(result->exercises, i));
    }
}

/* The walk trusts what it reads, so nothing is read that does not match its seal. */
static void seal(const guint8 *bytes, size_t size, const char *fingerprint,
                 guint8 digest[SEAL_BYTES]) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guint8 *)fingerprint, -1);
    g_checksum_update(sum, bytes, (gssize)size);
    g_checksum_get_digest(sum, digest, &(gsize){SEAL_BYTES});
}

GBytes *evidence_write(const Result *result, const char *fingerprint) {
    GByteArray *out = g_byte_array_new();
    pass_result((Tape){.out = out}, (Result *)result);

    guint8 digest[SEAL_BYTES];
    seal(out->data, out->len, fingerprint, digest);
    return g_byte_array_free_to_bytes(g_byte_array_append(out, digest, SEAL_BYTES));
}

Result *evidence_read(GBytes *bytes, const Course *course, const char *fingerprint) {
    size_t size = 0;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    if (size <= SEAL_BYTES) {
        return NULL;
    }

    guint8 digest[SEAL_BYTES];
    seal(data, size - SEAL_BYTES, fingerprint, digest);
    if (memcmp(digest, data + size - SEAL_BYTES, SEAL_BYTES) != 0) {
        return NULL;
    }

    Result *result = result_new(course, NULL);
    pass_result((Tape){.at = data}, result);
    return result;
}

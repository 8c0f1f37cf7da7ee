/* The check of a queue, a stack or a priority queue: its failing run in words, and what it shows.
 */
#include "base/text.h"
#include "kinds/describe.h"
#include "kinds/suite/block.h"
#include "kinds/suite/operations.h"
#include "kinds/suite/runs.h"

#include <math.h>

/* A longer run is told by its stretches of one verb, and one with more of those by its counts. */
enum { MOST_TOLD = 24, MOST_STRETCHES = 8 };

static const char *const VERBS[] = {"push", "pop", "is_empty"};

static bool uses_two(const Case *run) {
    for (int i = 0; i < operations_count(run); i++) {
        if (operation_at(run, i)->container != operation_at(run, 0)->container) {
            return true;
        }
    }
    return false;
}

static char *call_text(const Exercise *container, const Case *run, const Operation *operation) {
    GString *text = g_string_new(VERBS[operation->verb]);

    if (operation->verb == OPERATION_PUSH) {
        g_string_append_printf(text, " node %d", operation->node);
    }
    if (operation->verb == OPERATION_PUSH && container->container == CONTAINER_LOWEST) {
        g_string_append_printf(text, " with priority %.12g", operation->priority);
    }
    if (uses_two(run)) {
        g_string_append_printf(text, " (%s %c)", container->name, 'A' + operation->container);
    }
    return g_string_free(text, FALSE);
}

/* A question that was answered rightly changes nothing, so it is left out. */
static GPtrArray *stretches_of(const Case *run) {
    GPtrArray *stretches = texts_new();
    int count = operations_count(run);

    for (int first = 0, end = 0; first < count; first = end) {
        int verb = operation_at(run, first)->verb;
        int length = 0;
        for (; end < count; end++) {
            int next = operation_at(run, end)->verb;
            if (next != verb && (next != OPERATION_IS_EMPTY || end == count - 1)) {
                break;
            }
            length += next == verb;
        }

        g_autofree char *many = text_with_commas(length);
        if (verb == OPERATION_PUSH) {
            texts_add(stretches, "push %s node%s", many, text_plural(length));
        } else {
            texts_add(stretches, length == 1 ? "%s" : "%s %s times", VERBS[verb], many);
        }
    }
    return stretches;
}

static char *run_text(const Exercise *container, const Case *run) {
    if (operations_count(run) <= MOST_TOLD) {
        g_autoptr(GPtrArray) calls = texts_new();
        for (int i = 0; i < operations_count(run); i++) {
            g_ptr_array_add(calls, call_text(container, run, operation_at(run, i)));
        }
        return text_joined(calls, ", ");
    }

    g_autoptr(GPtrArray) stretches = stretches_of(run);
    if (stretches->len <= MOST_STRETCHES) {
        return text_joined(stretches, ", then ");
    }
    return g_strdup_printf(
        "%d pushes and pops, with up to %d entries held. The JSON report lists them",
        operations_count(run), operations_peak(run));
}

static void note_answer(GPtrArray *notes, const Exercise *container, const Case *run) {
    const OperationsCase *verdict = operations_case(run);
    int given = ints_at(run->trace->answer, verdict->wrong_operation);

    if (operation_at(run, verdict->wrong_operation)->verb == OPERATION_POP) {
        texts_add(notes, "the last pop gave node %d, and node %d was due", given, verdict->due);
    } else {
        texts_add(notes, "the last %s_is_empty gave %s, and the %s is %s", container->name,
                  given ? "true" : "false", container->name, verdict->due ? "empty" : "not empty");
    }
}

static json_t *operations_json(const Exercise *container, const Case *run) {
    json_t *list = json_array();
    bool has_two = uses_two(run);

    for (int i = 0; i < operations_count(run); i++) {
        const Operation *operation = operation_at(run, i);
        json_t *item = json_pack("{s:s}", "op", VERBS[operation->verb]);
        double priority = operation->priority;

        if (operation->verb == OPERATION_PUSH) {
            json_object_set_new(item, "node", json_integer(operation->node));
        }
        if (operation->verb == OPERATION_PUSH && container->container == CONTAINER_LOWEST) {
            json_t *number = priority == floor(priority) && isfinite(priority)
                                 ? json_integer((json_int_t)priority)
                                 : json_real(priority);
            json_object_set_new(item, "priority",
                                number != NULL ? number : json_string("infinity"));
        }
        if (has_two) {
            json_object_set_new(item, "container", json_integer(operation->container + 1));
        }
        json_array_append_new(list, item);
    }
    return list;
}

static void describe(const Exercise *container, const Case *run, Example *example) {
    const OperationsCase *verdict = operations_case(run);
    g_autofree char *calls = run_text(container, run);
    bool stopped_in_free = !case_returned(run) && verdict->wrong_operation == operations_count(run);

    example->facts = json_pack("{s:o}", "operations", operations_json(container, run));
    texts_add(example->notes, "the shortest failing run found is: %s%s", calls,
              stopped_in_free ? ", free" : "");
    if (verdict->was_answered) {
        note_answer(example->notes, container, run);
    } else {
        note_ending(example->notes, run);
    }
}

/* What came after the first wrong answer had no part in it. */
static unsigned edges_up_to_fault(const Case *run) {
    enum { FEW_ENTRIES = 8, MOST_PLAIN_PRIORITY = 1 << 24 };
    int last = MIN(operations_case(run)->wrong_operation, operations_count(run) - 1);
    int held[MOST_CONTAINERS] = {0};
    unsigned edges = 0;

    for (int i = 0; i <= last; i++) {
        const Operation *operation = operation_at(run, i);
        double priority = operation->priority;
        bool is_plain =
            priority == floor(priority) && priority >= 0 && priority < MOST_PLAIN_PRIORITY;
        int *count = &held[operation->container];
        *count += (operation->verb == OPERATION_PUSH) - (operation->verb == OPERATION_POP);

        edges |= *count > FEW_ENTRIES ? BIT(EDGE_MANY_NODES) : 0;
        edges |= *count == 0 && operation->verb == OPERATION_POP ? BIT(EDGE_EMPTIED) : 0;
        edges |= !is_plain ? BIT(EDGE_FRACTIONS) : 0;
        edges |=
            operation->container != operation_at(run, 0)->container ? BIT(EDGE_TWO_CONTAINERS) : 0;
    }
    return edges;
}

/* A queue chooses wrongly when it pops as a stack would, and a stack when it pops as a queue. */
static void observe(const Exercise *container, const Case *run, Outcome *outcome) {
    bool is_a_queue = container->container == CONTAINER_OLDEST;
    outcome->edges = edges_up_to_fault(run);

    if (container->container != CONTAINER_LOWEST && outcome->is_ordinary) {
        int as_queue = operations_obeying(run, POPS_OLDEST);
        int as_stack = operations_obeying(run, POPS_NEWEST);
        outcome->chose_wrongly = is_a_queue ? as_stack > as_queue : as_queue > as_stack;
    }
}

/* It gave back a node that it was given, and one that is too large to guess. */
static bool shows_work(const Case *run) {
    enum { GUESSABLE = 10 };
    int answered = MIN(ints_count(run->trace->answer), SHORT_RUN);

    for (int pop = 0; pop < answered; pop++) {
        int node = ints_at(run->trace->answer, pop);
        for (int push = 0; node > GUESSABLE && push < pop; push++) {
            if (operation_at(run, push)->node == node) {
                return true;
            }
        }
    }
    return false;
}

static bool knows_when_empty(const Case *run) {
    int held[MOST_CONTAINERS] = {0};
    for (int i = 0; i < ints_count(run->trace->answer); i++) {
        const Operation *operation = operation_at(run, i);
        int *count = &held[operation->container];
        *count += (operation->verb == OPERATION_PUSH) - (operation->verb == OPERATION_POP);
        if (operation->verb == OPERATION_IS_EMPTY &&
            (ints_at(run->trace->answer, i) != 0) != (*count == 0)) {
            return false;
        }
    }
    return true;
}

static bool fits(const char *id, const Case *run) {
    static const struct {
        const char *id;
        PopRule rule;
    } models[] = {{"queue-pops-newest", POPS_NEWEST},
                  {"stack-pops-oldest", POPS_OLDEST},
                  {"pqueue-pops-highest", POPS_HIGHEST},
                  {"pqueue-ordered-by-node", POPS_LOWEST_NODE}};

    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        if (g_str_equal(id, models[i].id)) {
            return operations_obeying(run, models[i].rule) == operations_count(run) &&
                   knows_when_empty(run);
        }
    }
    return false;
}

const BlockCheck CONTAINER_CHECK = {runs_add_cases, describe, observe, shows_work, fits};

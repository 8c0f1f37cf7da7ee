/* The check of path_from_parents: random trees of parent links. */
#include "base/text.h"
#include "kinds/describe.h"
#include "kinds/suite/block.h"
#include "run/plan.h"

#include <string.h>

enum { NO_PARENT = -1, LONG_CHAIN = 10000, MOST_LISTED = 30 };

typedef struct {
    Case base;
    GArray *parents; /* of int */
    int start;
    int goal;
} LinksCase;

static LinksCase *links_of(const Case *run) {
    return (LinksCase *)run;
}

/* Empty if the links end before the start. */
static GArray *right_path(const LinksCase *links) {
    GArray *path = ints_new();
    int length = 1;
    int node = links->goal;

    for (; node != links->start && node != NO_PARENT; node = ints_at(links->parents, node)) {
        length++;
    }
    g_array_set_size(path, node == links->start ? (guint)length : 0);

    node = links->goal;
    for (int slot = ints_count(path) - 1; slot >= 0; slot--, node = ints_at(links->parents, node)) {
        g_array_index(path, int, slot) = node;
    }
    return path;
}

static bool returned_path(const Case *run, const GArray *path) {
    const GArray *given = run->trace->answer;
    return case_returned(run) && run->trace->path_state == PATH_READ && given->len == path->len &&
           (path->len == 0 || memcmp(given->data, path->data, path->len * sizeof(int)) == 0);
}

static void judge(const Exercise *exercise G_GNUC_UNUSED, Case *run) {
    g_autoptr(GArray) right = right_path(links_of(run));

    if (case_returned(run) && !returned_path(run, right)) {
        bool block_is_short =
            run->trace->path_state == PATH_BAD_LENGTH && run->trace->code == ints_count(right);
        run->symptoms[CRITERION_TESTS] = block_is_short ? "heap-overrun" : "test-failed";
    }
}

static bool is_ordinary(const Case *run) {
    const LinksCase *links = links_of(run);
    g_autoptr(GArray) right = right_path(links);
    return right->len > 2 && run->size < LONG_CHAIN &&
           ints_at(links->parents, links->start) == NO_PARENT;
}

static void encode(const Case *run, PlanWriter *plan) {
    const LinksCase *links = links_of(run);

    plan_call(plan, CALL_PATH, "path_from_parents");
    plan->entry->start = links->start;
    plan->entry->goal = links->goal;
    plan->entry->input_count = ints_count(links->parents);
    plan->entry->input_at =
        plan_append(plan, links->parents->data, links->parents->len * sizeof(int));
    plan->work_is_known = true;
}

static void clear(Case *run) {
    g_array_unref(links_of(run)->parents);
}

static Case *case_for_links(GArray *parents, int start, int goal);

static Case *copy(const Case *run) {
    const LinksCase *links = links_of(run);
    return case_for_links(g_array_ref(links->parents), links->start, links->goal);
}

/* Its children take its parent, and the nodes above it move down. */
static Case *without_node(const LinksCase *links, int gone) {
    GArray *parents = ints_new();

    for (int node = 0; node < ints_count(links->parents); node++) {
        int parent = ints_at(links->parents, node);
        parent = parent == gone ? ints_at(links->parents, gone) : parent;
        if (node != gone) {
            ints_add(parents, parent - (parent > gone));
        }
    }
    return case_for_links(parents, links->start - (links->start > gone),
                          links->goal - (links->goal > gone));
}

static GPtrArray *simpler(const Case *run, int stage G_GNUC_UNUSED) {
    const LinksCase *links = links_of(run);
    GPtrArray *cases = cases_new();

    for (int node = 0; run->size < LONG_CHAIN && node < run->size; node++) {
        if (node != links->start && node != links->goal) {
            g_ptr_array_add(cases, without_node(links, node));
        }
    }
    return cases;
}

/* Takes the array. */
static Case *case_for_links(GArray *parents, int start, int goal) {
    static const CaseType type = {.bytes = sizeof(LinksCase),
                                  .clear = clear,
                                  .copy = copy,
                                  .encode = encode,
                                  .judge = judge,
                                  .is_ordinary = is_ordinary,
                                  .stages = 1,
                                  .simpler = simpler};

    Case *run = case_new(&type);
    links_of(run)->parents = parents;
    links_of(run)->start = start;
    links_of(run)->goal = goal;
    run->size = ints_count(parents);
    run->longest_answer = 2 * run->size + MOST_LISTED;
    return run;
}

/* The nodes are shuffled, and each has its parent among the few before it. In an awkward tree some
 * have none, and the start and the goal may be anywhere. */
static Case *random_links(GRand *random, int size, int reach, bool is_awkward) {
    g_autofree int *order = g_new0(int, (gsize)size);
    GArray *parents = g_array_set_size(ints_new(), (guint)size);

    for (int i = 0; i < size; i++) {
        int other = g_rand_int_range(random, 0, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (int i = 0; i < size; i++) {
        bool is_root = i == 0 || (is_awkward && g_rand_int_range(random, 0, 6) == 0);
        g_array_index(parents, int, order[i]) =
            is_root ? NO_PARENT : order[g_rand_int_range(random, MAX(i - reach, 0), i)];
    }

    int start = is_awkward ? g_rand_int_range(random, 0, size / 2) : 0;
    int goal = is_awkward ? g_rand_int_range(random, start, size) : size - 1;
    return case_for_links(parents, order[start], order[goal]);
}

static void add_cases(const Exercise *block G_GNUC_UNUSED, GRand *random, int count,
                      GPtrArray *cases) {
    for (int i = 0; i < count; i++) {
        family_add(cases, "random-links", random_links(random, 5 + i % 16, 2, false));
    }
    for (int i = 0; i < 2 * count; i++) {
        family_add(cases, "random-awkward-links", random_links(random, 2 + i % 8, 2, true));
    }
    family_add(cases, "random-long-chain", random_links(random, LONG_CHAIN, 1, false));
}

static char *list_text(const GArray *nodes) {
    GString *text = g_string_new(nodes->len == 0 ? "NO_PATH" : "[");

    for (int i = 0; i < MIN(ints_count(nodes), MOST_LISTED); i++) {
        g_string_append_printf(text, i > 0 ? ", %d" : "%d", ints_at(nodes, i));
    }
    if (nodes->len > MOST_LISTED) {
        g_string_append_printf(text, ", and %u more", nodes->len - MOST_LISTED);
    }
    return g_string_free(g_string_append(text, nodes->len == 0 ? "" : "]"), FALSE);
}

static void describe(const Exercise *block G_GNUC_UNUSED, const Case *run, Example *example) {
    const LinksCase *links = links_of(run);
    g_autoptr(GArray) right = right_path(links);
    g_autofree char *parents = list_text(links->parents);
    g_autofree char *given = list_text(run->trace->answer);
    g_autofree char *due = list_text(right);

    texts_add(example->notes, "it was given parent = %s, start = %d and goal = %d", parents,
              links->start, links->goal);
    if (!case_returned(run)) {
        note_ending(example->notes, run);
    } else if (run->trace->path_state != PATH_READ) {
        texts_add(example->notes,
                  "the path's nodes are not a block from malloc that holds its length");
    } else {
        texts_add(example->notes, "it returned %s, and %s was due", given, due);
    }
}

static void observe(const Exercise *block G_GNUC_UNUSED, const Case *run, Outcome *outcome) {
    const LinksCase *links = links_of(run);
    g_autoptr(GArray) right = right_path(links);

    outcome->edges |= right->len == 0 ? BIT(EDGE_NO_PATH) : 0;
    outcome->edges |= right->len == 1 ? BIT(EDGE_START_IS_GOAL) : 0;
    outcome->edges |= run->size >= LONG_CHAIN ? BIT(EDGE_MANY_NODES) : 0;
    if (ints_at(links->parents, links->start) != NO_PARENT) {
        outcome->edges |= BIT(EDGE_START_NOT_FIRST);
    }
}

/* It followed the links, if its path has more nodes than the two that it was given. */
static bool shows_work(const Case *run) {
    const Trace *trace = run->trace;
    int length = trace->path_state == PATH_BAD_LENGTH ? trace->code : ints_count(trace->answer);
    return case_returned(run) && length > 2;
}

static bool fits(const char *id, const Case *run) {
    g_autoptr(GArray) right = right_path(links_of(run));
    g_autoptr(GArray) wrong = ints_new();
    int length = ints_count(right);
    bool is_reversed = g_str_equal(id, "path-reversed");
    int first = g_str_equal(id, "path-without-start");
    int end = length - g_str_equal(id, "path-without-goal");

    for (int slot = first; slot < end; slot++) {
        ints_add(wrong, ints_at(right, is_reversed ? length - 1 - slot : slot));
    }

    /* A path of one node often has code of its own. */
    return returned_path(run, wrong) || (length == 1 && returned_path(run, right));
}

const BlockCheck PATH_CHECK = {add_cases, describe, observe, shows_work, fits};

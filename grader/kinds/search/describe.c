/* Puts what went wrong in one run of a search into words. */
#include "kinds/search/describe.h"

#include "base/json.h"
#include "base/text.h"
#include "kinds/describe.h"
#include "kinds/search/order.h"
#include "kinds/search/rules.h"
#include "model/lessons.h"

enum { MOST_FRONTIER_SHOWN = 6, MOST_NODES_LISTED = 1000 };

/* Examples of up to so many nodes and edges are all as easy to read. */
enum { EASY_SIZE = 20 };

static char *key_text(const Rule *rule, const Case *run, FrontierEntry entry, int digits) {
    if (rule->ordering != ORDERING_DEPTH_FIRST) {
        return rule_key_text(rule, entry.g, problem_estimate(problem_of(run), entry.node), digits);
    }
    if (entry.key >= 0) {
        return g_strdup("the start");
    }

    int step = (int)-entry.key;
    g_autofree char *from = nodes_as_text(problem_of(run)->graph, run->trace->visits, step - 1, 1);
    return g_strdup_printf("next to %s, of step %d", from, step);
}

static void note_frontier(GPtrArray *notes, const Failure *failure, const Exercise *search,
                          int taken) {
    const GArray *frontier = failure->correction.frontier;
    g_autoptr(GString) list = g_string_new(frontier->len == 0 ? "nothing" : "");
    guint shown = 0;
    int digits = 0;
    for (guint i = 0; i < frontier->len; i++) {
        digits = MAX(digits, text_telling_digits(g_array_index(frontier, FrontierEntry, 0).key,
                                                 g_array_index(frontier, FrontierEntry, i).key));
    }

    for (guint i = 0; i < frontier->len; i++) {
        FrontierEntry entry = g_array_index(frontier, FrontierEntry, i);
        if (i < MOST_FRONTIER_SHOWN || entry.node == taken) {
            g_autofree char *name = graph_node_name(problem_of(failure->run)->graph, entry.node);
            g_autofree char *key = key_text(&search->rule, failure->run, entry, digits);
            g_string_append_printf(list, "%s%s (%s)", shown++ > 0 ? ", " : "", name, key);
        }
    }

    if (shown < frontier->len) {
        g_string_append_printf(list, ", and %u more", frontier->len - shown);
    }
    texts_add(notes, "the frontier then held %s", list->str);
}

static void note_illegal_step(GPtrArray *notes, const Failure *failure, const Exercise *search) {
    const Case *run = failure->run;
    const Graph *graph = problem_of(run)->graph;
    const GArray *visits = run->trace->visits;
    int step = verdict_of(run)->order_step;
    g_autofree char *taken = nodes_as_text(graph, visits, step, 1);
    g_autofree char *due = nodes_as_text(graph, failure->correction.legal, step, 1);
    switch (verdict_of(run)->order) {
    case ORDER_NOT_ON_FRONTIER:
        texts_add(notes, "step %d visits %s, which is not on the frontier", step + 1, taken);
        break;
    case ORDER_KEY_TOO_HIGH:
        texts_add(notes, "step %d visits %s, but %s had to come first", step + 1, taken, due);
        break;
    case ORDER_REPEATED:
        texts_add(notes, "step %d visits %s, which was visited before", step + 1, taken);
        break;
    case ORDER_PAST_GOAL:
        texts_add(notes, "step %d visits %s, although step %d visited the goal", step + 1, taken,
                  step);
        return;
    case ORDER_GOAL_TOO_SOON:
        texts_add(notes,
                  "the search returns after step %d, but %s had to be visited before the goal",
                  step, due);
        break;
    default:
        texts_add(notes, "the search returns after %d visit%s, while %s was still waiting", step,
                  text_plural(step), due);
    }
    note_frontier(notes, failure, search,
                  step < ints_count(visits) ? ints_at(visits, step) : problem_of(run)->goal);
}

static void note_order(GPtrArray *notes, const Failure *failure, const Exercise *search) {
    const Case *run = failure->run;
    if (verdict_of(run)->order == ORDER_NOT_PINNED) {
        const GArray *pinned = scenario_pinned(search_case(run)->scenario, search);
        g_autofree char *order = nodes_as_text(problem_of(run)->graph, pinned, 0, 40);
        texts_add(notes, "step %d differs from the order that this scenario expects: %s",
                  verdict_of(run)->order_step + 1, order);
    } else if (verdict_of(run)->order == ORDER_RECURSES) {
        texts_add(notes, "graph_visit was called from a function that had called itself");
    } else if (verdict_of(run)->order == ORDER_DOES_NOT_RECURSE) {
        texts_add(notes, "the search went many nodes deep, and the C stack did not");
    } else if (verdict_of(run)->order != ORDER_LEGAL) {
        note_illegal_step(notes, failure, search);
    }
}

static void note_misstep(GPtrArray *notes, const Case *run) {
    const Graph *graph = problem_of(run)->graph;
    const GArray *path = run->trace->answer;
    int step = verdict_of(run)->path_step;
    g_autofree char *to = nodes_as_text(graph, path, step, 1);
    g_autofree char *from = nodes_as_text(graph, path, MAX(step - 1, 0), 1);

    if (!graph_has_node(graph, ints_at(path, step))) {
        texts_add(notes, "slot %d of the path holds %s, which is not a node", step, to);
    } else {
        texts_add(notes, "step %d of the path moves from %s to %s, %s", step, from, to,
                  graph_is_wall(graph, ints_at(path, step)) ? "which is a wall"
                                                            : "and no edge does");
    }
}

static void note_path(GPtrArray *notes, const Case *run) {
    const Trace *trace = run->trace;
    const Problem *problem = problem_of(run);
    int length = ints_count(trace->answer);
    g_autofree char *start = graph_node_name(problem->graph, problem->start);
    g_autofree char *goal = graph_node_name(problem->graph, problem->goal);

    if (trace->path_state == PATH_NOT_FROM_MALLOC) {
        texts_add(notes, "the path's nodes are not the start of a live block from malloc");
    } else if (trace->path_state == PATH_BAD_LENGTH) {
        texts_add(notes, "the path's length is %d, which its nodes do not match", trace->code);
    } else if (length == 0) {
        texts_add(notes, "it returned NO_PATH, but a path of %d edge%s leads from %s to %s",
                  problem->fewest_edges, text_plural(problem->fewest_edges), start, goal);
    } else if (!problem->solvable) {
        texts_add(notes, "it returned a path, but %s cannot be reached from %s", goal, start);
    } else if (verdict_of(run)->path_step >= 0) {
        note_misstep(notes, run);
    } else {
        g_autofree char *first = nodes_as_text(problem->graph, trace->answer, 0, 1);
        g_autofree char *last = nodes_as_text(problem->graph, trace->answer, length - 1, 1);
        texts_add(notes, "the path runs from %s to %s, and must run from %s to %s", first, last,
                  start, goal);
    }
}

static void note_cost(GPtrArray *notes, const Case *run, const Exercise *search) {
    const Verdict *verdict = verdict_of(run);
    int digits = text_telling_digits(verdict->cost, verdict->allowed);

    if (search->rule.slack > 0) {
        texts_add(
            notes, "the path costs %.*g, the least cost is %.*g, and the most allowed is %.*g",
            digits, verdict->cost, digits, problem_of(run)->least_cost, digits, verdict->allowed);
    } else if (search->rule.cost == COST_FEWEST_EDGES) {
        texts_add(notes, "the path has %.0f edges, and one has only %.0f", verdict->cost,
                  verdict->allowed);
    } else {
        texts_add(notes, "the path costs %.*g, and one costs only %.*g", digits, verdict->cost,
                  digits, verdict->allowed);
    }
}

static void note_coverage(GPtrArray *notes, const Case *run) {
    bool is_missed = g_str_equal(run->symptoms[CRITERION_COMPLETENESS], "node-not-visited");
    g_autofree char *node = graph_node_name(problem_of(run)->graph, verdict_of(run)->stray_node);
    texts_add(notes,
              is_missed ? "%s can be reached from the start, and is never visited"
                        : "%s is visited, and cannot be reached from the start",
              node);
}

static void note_budget(GPtrArray *notes, const Case *run, const Exercise *search) {
    const Budget *budget = scenario_budget(search_case(run)->scenario, search);
    const Trace *trace = run->trace;
    if (budget->nodes > 0 && trace->nodes_read > budget->nodes) {
        texts_add(notes, "it read the edges of %d nodes, and the budget is %d", trace->nodes_read,
                  budget->nodes);
    }
    if (budget->bytes > 0 && trace->peak_bytes > budget->bytes) {
        texts_add(notes, "it held %d bytes at once, and the budget is %d", trace->peak_bytes,
                  budget->bytes);
    }
}

static void note_answer(GPtrArray *notes, const Case *run, const Exercise *search) {
    const char *const *symptoms = run->symptoms;
    if (symptoms[CRITERION_COMPLETENESS] == NULL) {
        if (symptoms[CRITERION_OPTIMALITY] != NULL) {
            note_cost(notes, run, search);
        }
    } else if (problem_of(run)->goal == NO_GOAL) {
        note_coverage(notes, run);
    } else {
        note_path(notes, run);
    }
}

static void note_failure(GPtrArray *notes, const Failure *failure, const Exercise *search) {
    const Case *run = failure->run;
    if (search_case(run)->earlier != NULL) {
        int nodes = search_case(run)->earlier->graph->node_count;
        texts_add(notes,
                  "this goes wrong only after a call on another graph, of %d node%s. The saved "
                  "case holds both",
                  nodes, text_plural(nodes));
    }

    if (!case_returned(run)) {
        note_ending(notes, run);
        if (run->trace->ending == END_STEP_LIMIT) {
            guint visits = run->trace->visits->len;
            texts_add(notes, "by then it had made %u visit%s", visits, text_plural(visits));
        }
    } else if (failure->criterion == CRITERION_EFFICIENCY) {
        note_budget(notes, run, search);
    } else if (failure->criterion == CRITERION_ORDER) {
        note_order(notes, failure, search);
        note_answer(notes, run, search);
    } else if (failure->criterion != CRITERION_MEMORY) {
        note_answer(notes, run, search);
        note_order(notes, failure, search);
    }
}

static json_t *node_names(const Graph *graph, const GArray *nodes) {
    json_t *list = json_array();
    for (int i = 0; i < MIN(ints_count(nodes), MOST_NODES_LISTED); i++) {
        g_autofree char *name = graph_node_name(graph, ints_at(nodes, i));
        json_array_append_new(list, json_safe_text(name));
    }
    return list;
}

static json_t *facts_of(const Failure *failure) {
    const Case *run = failure->run;
    const Graph *graph = problem_of(run)->graph;
    json_t *facts = json_pack("{s:o, s:o}", "visits", node_names(graph, run->trace->visits), "path",
                              node_names(graph, run->trace->answer));

    if (failure->correction.legal != NULL) {
        json_object_set_new(facts, "wrong_step", json_integer(verdict_of(run)->order_step + 1));
        json_object_set_new(facts, "legal_visits", node_names(graph, failure->correction.legal));
    }
    return facts;
}

void search_describe(const Exercise *search, Failure failure, Example *example) {
    const Case *run = failure.run;
    const Graph *graph = problem_of(run)->graph;
    failure.correction = order_correction_of(search, run);

    example_begin(example, run);
    example->drawing = drawing_of_failure(&failure, search);
    example->key = node_key_text(graph);
    note_failure(example->notes, &failure, search);

    if (failure.has_counterexample) {
        example->counterexample =
            problem_as_scenario(problem_of(run), search_case(run)->earlier, search);
        example->facts = facts_of(&failure);

        /* Among small examples, one for optimality shows the most: a wrong step, and the dearer
         * path that follows from it. */
        example->effort = MAX(graph->node_count + graph->arc_count, EASY_SIZE) -
                          (failure.criterion == CRITERION_OPTIMALITY);
    }
    correction_clear(&failure.correction);
}

GPtrArray *replay_faults(const Replay *replay) {
    if (case_is_silent(replay->run) && verdict_of(replay->run)->order != ORDER_LEGAL &&
        replay->run->symptoms[CRITERION_COMPLETENESS] == NULL) {
        GPtrArray *only = texts_new();
        texts_add(
            only,
            "a path came back, and graph_visit was never called, so there is no order to replay");
        return only;
    }

    Failure failure = {
        .run = replay->run, .criterion = CRITERION_ORDER, .correction = replay->correction};
    GPtrArray *faults = texts_new();
    note_failure(faults, &failure, replay->search);
    if (faults->len == 0 && case_is_wrong(replay->run)) {
        texts_add(
            faults, "%s",
            lesson_for(replay->search->course, replay->run->symptoms[CRITERION_ORDER])->headline);
    }
    return faults;
}

GPtrArray *replay_remarks(const Replay *replay) {
    const Case *run = replay->run;
    const Problem *problem = problem_of(run);
    const Rule *rule = &replay->search->rule;
    GPtrArray *remarks = texts_new();

    if (replay->offer_counts->len < run->trace->visits->len) {
        g_autofree char *made = text_with_commas(ints_count(run->trace->visits));
        texts_add(remarks,
                  "The replay is cut after %u visits. The code made %s before it was stopped.",
                  replay->offer_counts->len, made);
    }

    bool is_dearer = problem->solvable && !isnan(replay->cost) &&
                     clearly_less(problem->least_cost * (1 + rule->slack), replay->cost);
    if (is_dearer && rule->cost == COST_LEAST && !case_is_wrong(run)) {
        texts_add(remarks,
                  "The cheapest path costs %.4g. The search is right to miss it: the estimate is "
                  "too high in places, or drops by more than a step costs.",
                  problem->least_cost);
    }
    return remarks;
}

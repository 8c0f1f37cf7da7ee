#include "report/notes.h"

#include "kinds/search/rules.h"
#include "model/lessons.h"
#include <math.h>
#include <string.h>

enum { MOST_FRONTIER_SHOWN = 6 };

char *nodes_as_text(const Graph *graph, const GArray *nodes, int first, int count) {
    GString *text = g_string_new(NULL);
    for (int i = MAX(first, 0); i < MIN(first + count, ints_count(nodes)); i++) {
        g_autofree char *name = graph_node_name(graph, ints_at(nodes, i));
        g_string_append_printf(text, "%s%s", i > first ? " " : "", name);
    }
    return g_string_free(text, FALSE);
}

char *number_with_commas(int number) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d", number);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3) {
        g_string_insert_c(text, at, ',');
    }
    return g_string_free(text, FALSE);
}

char *loss_as_text(int points_lost) {
    return points_lost > 0 ? g_strdup_printf("-%d ", points_lost) : g_strdup("");
}

/* A long run is told by its counts. */
static void note_operations(GPtrArray *notes, const Case *run, const Exercise *container) {
    enum { MOST_TOLD = 40 };
    const GArray *operations = run->operations;
    g_autoptr(GPtrArray) words = texts_new();
    int pops = 0;

    for (guint i = 0; i < operations->len; i++) {
        Operation operation = g_array_index(operations, Operation, i);
        pops += operation.node == POP;
        if (operation.node == POP) {
            texts_add(words, "pop");
        } else if (container->container == CONTAINER_LOWEST) {
            texts_add(words, "push %d at %d", operation.node, operation.priority);
        } else {
            texts_add(words, "push %d", operation.node);
        }
    }

    g_autofree char *list = text_joined(words, ", ");
    if (operations->len <= MOST_TOLD) {
        texts_add(notes, "the shortest failing run found is: %s", list);
    } else {
        texts_add(notes,
                  "the shortest failing run found has %d pushes and %d pop%s, and the JSON report "
                  "lists them",
                  (int)operations->len - pops, pops, text_plural(pops));
    }
}

static void note_wrong_pop(GPtrArray *notes, const Verdict *verdict) {
    if (verdict->due_node == SAID_EMPTY) {
        texts_add(notes, "at the last pop it is empty, and says that it is not");
    } else if (verdict->given_node == SAID_EMPTY) {
        texts_add(notes, "at the last pop it says that it is empty, and node %d is still in it",
                  verdict->due_node);
    } else {
        texts_add(notes, "the last pop gave %d, and %d was due", verdict->given_node,
                  verdict->due_node);
    }
}

static void note_crash(GPtrArray *notes, const Trace *trace) {
    const char *name = sigabbrev_np(trace->code);
    const char *meaning = sigdescr_np(trace->code);
    texts_add(notes, "it was stopped by SIG%s (%s)%s%s", name != NULL ? name : "?",
              meaning != NULL ? meaning : "an unknown signal", trace->detail[0] != '\0' ? ": " : "",
              trace->detail);
}

static void note_ending(GPtrArray *notes, const Case *run) {
    const Trace *trace = run->trace;
    const char *after_id = trace->detail[0] == '[' ? strstr(trace->detail, "] ") : NULL;
    switch (trace->ending) {
    case END_TEST_FAILED:
        texts_add(notes, "%s", after_id != NULL ? after_id + 2 : trace->detail);
        break;
    case END_CRASH:
        note_crash(notes, trace);
        break;
    case END_EXIT:
        texts_add(notes, "it ended the whole program, with status %d", trace->code);
        break;
    case END_ASSERTION:
        texts_add(notes, "assert(%s) was false", trace->detail);
        break;
    case END_PARENT_CYCLE:
        texts_add(notes, "path_from_parents followed the parents from the goal round a circle");
        break;
    case END_ENDLESS:
        texts_add(notes,
                  "it was stopped after %u visit%s, and far more calls than any search needs here",
                  trace->visits->len, text_plural(trace->visits->len));
        break;
    case END_MEMORY_LIMIT:
    case END_STACK_LIMIT:
        texts_add(notes, "it wanted more than the limit of %d MB", trace->code);
        break;
    case END_STEP_LIMIT:
        if (trace->code == LOOP_IS_EMPTY) {
            texts_add(notes, "it was stopped in this loop, which has nothing in it");
        } else {
            texts_add(notes, "it was stopped in this loop after %u million steps",
                      trace->steps / 1000000);
        }
        if (run->problem != NULL) {
            texts_add(notes, "by then it had made %u visit%s", trace->visits->len,
                      text_plural(trace->visits->len));
        }
        break;
    case END_CPU_LIMIT:
        texts_add(notes, "it was still computing at the limit of %d ms", trace->code);
        break;
    case END_WALL_LIMIT:
        texts_add(notes, "it was still waiting at the limit of %d ms", trace->code);
        break;
    case END_EXERCISE_LIMIT:
        texts_add(notes, "the cases so far had used up the exercise's %d ms", trace->code);
        break;
    default:
        if (trace->detail[0] != '\0') {
            texts_add(notes, "%s", trace->detail);
        }
    }
}

static char *key_text(const Rule *rule, const Case *run, FrontierEntry entry) {
    if (rule->ordering != ORDERING_DEPTH_FIRST) {
        return rule_key_text(rule, entry.g, problem_estimate(run->problem, entry.node));
    }
    if (entry.key >= 0) {
        return g_strdup("the start");
    }

    int step = (int)-entry.key;
    g_autofree char *from = nodes_as_text(run->problem->graph, run->trace->visits, step - 1, 1);
    return g_strdup_printf("next to %s, of step %d", from, step);
}

static void note_frontier(GPtrArray *notes, const Finding *finding, const Exercise *search,
                          int taken) {
    const GArray *frontier = finding->correction.frontier;
    g_autoptr(GString) list = g_string_new(frontier->len == 0 ? "nothing" : "");
    guint shown = 0;
    for (guint i = 0; i < frontier->len; i++) {
        FrontierEntry entry = g_array_index(frontier, FrontierEntry, i);
        if (i < MOST_FRONTIER_SHOWN || entry.node == taken) {
            g_autofree char *name = graph_node_name(finding->example->problem->graph, entry.node);
            g_autofree char *key = key_text(&search->rule, finding->example, entry);
            g_string_append_printf(list, "%s%s (%s)", shown++ > 0 ? ", " : "", name, key);
        }
    }

    if (shown < frontier->len) {
        g_string_append_printf(list, ", and %u more", frontier->len - shown);
    }
    texts_add(notes, "the frontier then held %s", list->str);
}

static void note_illegal_step(GPtrArray *notes, const Finding *finding, const Exercise *search) {
    const Case *run = finding->example;
    const Graph *graph = run->problem->graph;
    const GArray *visits = run->trace->visits;
    int step = run->verdict.order_step;
    g_autofree char *taken = nodes_as_text(graph, visits, step, 1);
    g_autofree char *due = nodes_as_text(graph, finding->correction.legal, step, 1);
    switch (run->verdict.order) {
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
    note_frontier(notes, finding, search,
                  step < ints_count(visits) ? ints_at(visits, step) : run->problem->goal);
}

static void note_order(GPtrArray *notes, const Finding *finding, const Exercise *search) {
    const Case *run = finding->example;
    if (run->verdict.order == ORDER_NOT_PINNED) {
        const GArray *pinned = scenario_pinned(run->scenario, search);
        g_autofree char *order = nodes_as_text(run->problem->graph, pinned, 0, 40);
        texts_add(notes, "step %d differs from the order that this scenario expects: %s",
                  run->verdict.order_step + 1, order);
    } else if (run->verdict.order == ORDER_RECURSES) {
        texts_add(notes, "graph_visit was called from a function that had called itself");
    } else if (run->verdict.order == ORDER_DOES_NOT_RECURSE) {
        texts_add(notes, "the search went many nodes deep, and the C stack did not");
    } else if (run->verdict.order != ORDER_LEGAL) {
        note_illegal_step(notes, finding, search);
    }
}

static void note_misstep(GPtrArray *notes, const Case *run) {
    const Graph *graph = run->problem->graph;
    const GArray *path = run->trace->path;
    int step = run->verdict.path_step;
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
    const Problem *problem = run->problem;
    int length = ints_count(trace->path);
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
    } else if (run->verdict.path_step >= 0) {
        note_misstep(notes, run);
    } else {
        g_autofree char *first = nodes_as_text(problem->graph, trace->path, 0, 1);
        g_autofree char *last = nodes_as_text(problem->graph, trace->path, length - 1, 1);
        texts_add(notes, "the path runs from %s to %s, and must run from %s to %s", first, last,
                  start, goal);
    }
}

static void note_cost(GPtrArray *notes, const Case *run, const Exercise *search) {
    const Verdict *verdict = &run->verdict;
    if (search->rule.slack > 0) {
        texts_add(notes,
                  "the path costs %.12g, the least cost is %.12g, and the most allowed is %.12g",
                  verdict->cost, run->problem->least_cost, verdict->allowed);
    } else if (search->rule.cost == COST_FEWEST_EDGES) {
        texts_add(notes, "the path has %.12g edges, and one has only %.12g", verdict->cost,
                  verdict->allowed);
    } else {
        texts_add(notes, "the path costs %.12g, and one costs only %.12g", verdict->cost,
                  verdict->allowed);
    }
}

static void note_coverage(GPtrArray *notes, const Case *run) {
    bool is_missed = g_str_equal(run->verdict.symptoms[CRITERION_COMPLETENESS], "node-not-visited");
    g_autofree char *node = graph_node_name(run->problem->graph, run->verdict.stray_node);
    texts_add(notes,
              is_missed ? "%s can be reached from the start, and is never visited"
                        : "%s is visited, and cannot be reached from the start",
              node);
}

static void note_budget(GPtrArray *notes, const Case *run, const Exercise *search) {
    const Budget *budget = scenario_budget(run->scenario, search);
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

GPtrArray *finding_notes(const Finding *finding, const Exercise *exercise) {
    GPtrArray *notes = texts_new();
    const Case *run = finding->example;
    if (finding->detail != NULL) {
        texts_add(notes, "%s", finding->detail);
    }
    if (run == NULL) {
        return notes;
    }

    if (run->operations != NULL) {
        note_operations(notes, run, exercise);
    }
    if (run->earlier != NULL) {
        int nodes = run->earlier->graph->node_count;
        texts_add(notes,
                  "this goes wrong only after a call on another graph, of %d node%s. The saved "
                  "case holds both",
                  nodes, text_plural(nodes));
    }

    if (!case_returned(run)) {
        note_ending(notes, run);
    } else if (run->operations != NULL) {
        note_wrong_pop(notes, &run->verdict);
    } else if (finding->criterion == CRITERION_EFFICIENCY) {
        note_budget(notes, run, exercise);
    } else if (run->problem != NULL && finding->criterion != CRITERION_MEMORY) {
        bool order_first = finding->criterion == CRITERION_ORDER;
        if (order_first) {
            note_order(notes, finding, exercise);
        }
        if (run->verdict.symptoms[CRITERION_COMPLETENESS] != NULL) {
            (exercise->kind == KIND_TRAVERSAL ? note_coverage : note_path)(notes, run);
        } else if (run->verdict.symptoms[CRITERION_OPTIMALITY] != NULL) {
            note_cost(notes, run, exercise);
        }
        if (!order_first) {
            note_order(notes, finding, exercise);
        }
    }

    return notes;
}

char *finding_message(const Finding *finding, const Exercise *exercise) {
    g_autoptr(GPtrArray) notes = finding_notes(finding, exercise);
    GString *message = g_string_new(lesson_for(exercise->course, finding->id)->headline);
    const char *separator = ": ";
    FOR_EACH (char, sentence, notes) {
        g_string_append_printf(message, "%s%s", separator, sentence);
        separator = "; ";
    }
    return g_string_free(message, FALSE);
}

GPtrArray *replay_faults(const Replay *replay) {
    if (case_is_silent(replay->run) && replay->run->verdict.order != ORDER_LEGAL &&
        replay->run->verdict.symptoms[CRITERION_COMPLETENESS] == NULL) {
        GPtrArray *only = texts_new();
        texts_add(
            only,
            "a path came back, and graph_visit was never called, so there is no order to replay");
        return only;
    }

    Finding finding = {
        .criterion = CRITERION_ORDER, .example = replay->run, .correction = replay->correction};
    GPtrArray *faults = finding_notes(&finding, replay->search);
    if (faults->len == 0 && case_is_wrong(replay->run)) {
        texts_add(faults, "%s",
                  lesson_for(replay->search->course, replay->run->verdict.symptoms[CRITERION_ORDER])
                      ->headline);
    }
    return faults;
}

GPtrArray *replay_remarks(const Replay *replay) {
    const Case *run = replay->run;
    const Problem *problem = run->problem;
    const Rule *rule = &replay->search->rule;
    GPtrArray *remarks = texts_new();

    if (replay->offer_counts->len < run->trace->visits->len) {
        g_autofree char *made = number_with_commas(ints_count(run->trace->visits));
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

char *cause_extent(const Cause *cause, const Exercise *exercise) {
    const Finding *widest = cause->widest;
    if (widest->scenario == NULL) {
        return g_strdup("");
    }

    g_autoptr(GPtrArray) criteria = g_ptr_array_new();
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if ((cause->criteria & BIT(criterion)) != 0) {
            g_ptr_array_add(criteria, (char *)CRITERION_NAMES[criterion]);
        }
    }

    g_autofree char *names = text_joined(criteria, ", ");
    g_autofree char *more = g_strdup_printf(", and %d more", widest->more_scenarios);
    return g_strdup_printf("in %s %s%s (%s)", exercise_trial(exercise), widest->scenario,
                           widest->more_scenarios > 0 ? more : "", names);
}

char *finding_place(const Finding *finding) {
    if (finding->file == NULL) {
        return g_strdup("");
    }

    g_autofree char *file = text_safe_line(finding->file);
    const char *lead = g_str_equal(finding->id, "memory-leak") ? "allocated at" : "at";
    return finding->line > 0 ? g_strdup_printf("%s %s:%d", lead, file, finding->line)
                             : g_strdup_printf("%s %s", lead, file);
}

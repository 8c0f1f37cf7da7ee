#include "model/question.h"

#include "base/each.h"
#include "base/text.h"

#include <math.h>

enum { EXTRA_EDGES = 4, DEAREST_EDGE = 9 };

const char *const QUESTION_TYPE_NAMES[] = {"choice", "several", "number", "trace", NULL};

void question_free(Question *question) {
    for (int i = 0; i < QUIZ_MOST_OPTIONS; i++) {
        g_free(question->options[i]);
    }
    g_free(question->id);
    g_free(question->text);
    g_free(question->key);
    g_free(question->reason);
    g_free(question);
}

static GRand *random_for(const Question *question, const char *student) {
    g_autofree char *folded = g_utf8_casefold(student, -1);
    g_autofree char *all = g_strdup_printf("%d\n%s\n%s", question->seed, question->id, folded);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);

    digest[8] = '\0';
    return g_rand_new_with_seed((guint32)g_ascii_strtoull(digest, NULL, 16));
}

/* A random tree with a few more edges. Stored answers depend on every draw, so none may change. */
static Graph *random_graph(GRand *random, int order[TRACE_NODES]) {
    for (int i = 0; i < TRACE_NODES; i++) {
        int place = g_rand_int_range(random, 0, i + 1);
        order[i] = place < i ? order[place] : i;
        order[place] = i;
    }

    int costs[TRACE_NODES][TRACE_NODES] = {0};
    for (int edges = 1; edges < TRACE_NODES + EXTRA_EDGES;) {
        int later = edges < TRACE_NODES ? edges : g_rand_int_range(random, 2, TRACE_NODES);
        int from = order[later];
        int to = order[g_rand_int_range(random, MAX(later - 3, 0), later)];
        if (costs[from][to] == 0) {
            costs[from][to] = costs[to][from] = g_rand_int_range(random, 1, DEAREST_EDGE + 1);
            edges++;
        }
    }

    g_autoptr(GArray) links = links_new();
    for (int from = 0; from < TRACE_NODES; from++) {
        for (int to = 0; to < TRACE_NODES; to++) {
            if (costs[from][to] > 0) {
                links_add(links, from, to, costs[from][to]);
            }
        }
    }
    return graph_from_links(TRACE_NODES, links, NULL);
}

Problem *question_problem(const Question *question, const char *student) {
    g_autoptr(GRand) random = random_for(question, student);
    int order[TRACE_NODES] = {0};
    g_autoptr(Graph) graph = random_graph(random, order);
    if (!rule_uses_estimates(&question->search->rule)) {
        return problem_on_graph(graph, order[0], NO_GOAL, NULL);
    }

    /* Half the true cost, rounded down, is consistent, and leaves the search something to do. */
    int goal = order[TRACE_NODES - 1];
    g_autofree double *estimates = graph_costs_from(graph, goal);
    for (int node = 0; node < TRACE_NODES; node++) {
        estimates[node] = floor(estimates[node] / 2);
    }
    return problem_on_graph(graph, order[0], goal, estimates);
}

static void append_node(GString *out, const Problem *problem, const Rule *rule, int node) {
    g_string_append_printf(out, "\n  %c", 'A' + node);
    if (rule_uses_estimates(rule)) {
        g_string_append_printf(out, " (h %g)", problem_estimate(problem, node));
    }

    const char *separator = " -> ";
    FOR_EACH_ARC (arc, problem->graph, node) {
        g_string_append_printf(out, "%s%c", separator, 'A' + arc->to);
        if (rule_uses_costs(rule)) {
            g_string_append_printf(out, " (cost %g)", arc->cost);
        }
        separator = ", ";
    }
}

char *question_text(const Question *question, const char *student) {
    if (question->type != ASK_TRACE) {
        return g_strdup(question->text);
    }
    if (student == NULL) {
        return g_strconcat(question->text,
                           "\nThe graph is drawn for your student id. To see it: pathgrade quiz",
                           NULL);
    }

    g_autoptr(Problem) problem = question_problem(question, student);
    GString *out = g_string_new(question->text);
    g_string_append_printf(out, "\nStart at %c, and ", 'A' + problem->start);
    if (problem->goal == NO_GOAL) {
        g_string_append(out, "visit every node.");
    } else {
        g_string_append_printf(out, "stop at %c.", 'A' + problem->goal);
    }

    for (int node = 0; node < TRACE_NODES; node++) {
        append_node(out, problem, &question->search->rule, node);
    }
    return g_string_free(out, FALSE);
}

char *question_form(const Question *question) {
    char last = (char)('A' + question->option_count - 1);

    switch (question->type) {
    case ASK_CHOICE:
        return g_strdup_printf("one letter from A to %c", last);
    case ASK_SEVERAL:
        return g_strdup_printf("every right letter from A to %c, as in A B", last);
    case ASK_NUMBER:
        return g_strdup("a number, as in 12 or 1.414, with no comma before three digits");
    default:
        return g_strdup("the nodes in order, as in A C B");
    }
}

char *answer_spelling(const Question *question, const char *answer) {
    if (question->type == ASK_NUMBER) {
        return g_strdup(answer);
    }

    const char *separator = question->type == ASK_CHOICE ? " or " : " ";
    GString *out = g_string_new(NULL);
    for (const char *letter = answer; *letter != '\0'; letter++) {
        g_string_append_printf(out, "%s%c", letter > answer ? separator : "", *letter);
    }
    return g_string_free(out, FALSE);
}

bool questions_need_student(const GPtrArray *questions) {
    FOR_EACH (Question, question, questions) {
        if (question->type == ASK_TRACE) {
            return true;
        }
    }
    return false;
}

/* The classic mistakes that show in the returned path. */
#include "base/each.h"
#include "kinds/search/case.h"
#include "kinds/search/diagnosis.h"
#include "kinds/search/verdict.h"

#include <string.h>

typedef bool PathTest(const Case *run);

static bool is_whole_path(const Problem *problem, const GArray *path) {
    return path->len > 0 && ints_at(path, 0) == problem->start &&
           ints_at(path, ints_count(path) - 1) == problem->goal &&
           path_first_misstep(problem->graph, &g_array_index(path, int, 0), ints_count(path)) < 0;
}

static bool is_reversed(const Case *run) {
    g_autoptr(GArray) mended = ints_new();
    for (int i = ints_count(run->trace->answer); i-- > 0;) {
        ints_add(mended, ints_at(run->trace->answer, i));
    }
    return is_whole_path(problem_of(run), mended);
}

static bool lacks_start(const Case *run) {
    g_autoptr(GArray) mended = g_array_copy(run->trace->answer);
    g_array_prepend_val(mended, problem_of(run)->start);
    return is_whole_path(problem_of(run), mended);
}

static bool lacks_goal(const Case *run) {
    g_autoptr(GArray) mended = g_array_copy(run->trace->answer);
    ints_add(mended, problem_of(run)->goal);
    return is_whole_path(problem_of(run), mended);
}

static bool is_the_visits(const Case *run) {
    const GArray *visits = run->trace->visits;
    const GArray *path = run->trace->answer;
    return visits->len > 0 && (path->len == visits->len || path->len == visits->len + 1) &&
           memcmp(path->data, visits->data, visits->len * sizeof(int)) == 0;
}

/* Whether every returned path passes the test, and some path fails the criterion. */
static bool explains(PathTest *test, const GPtrArray *evidence, Criterion criterion) {
    bool any_wrong = false;
    FOR_EACH (Case, run, evidence) {
        bool unreal = run->symptoms[CRITERION_COMPLETENESS] != NULL;
        if (!problem_of(run)->solvable || run->trace->answer->len == 0 ||
            (criterion == CRITERION_OPTIMALITY && unreal)) {
            continue;
        }
        if (!test(run)) {
            return false;
        }
        any_wrong |= run->symptoms[criterion] != NULL;
    }

    return any_wrong;
}

const char *diagnose_path(const GPtrArray *evidence) {
    static const struct {
        const char *id;
        PathTest *test;
    } mistakes[] = {{"path-reversed", is_reversed},
                    {"path-without-start", lacks_start},
                    {"path-without-goal", lacks_goal},
                    {"visits-returned-as-path", is_the_visits}};

    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        if (explains(mistakes[i].test, evidence, CRITERION_COMPLETENESS)) {
            return mistakes[i].id;
        }
    }
    return NULL;
}

/* Whether each node's parent is the first, or the last, visit with an edge to it before its own. */
static bool parents_are(const Case *run, bool first) {
    const GArray *visits = run->trace->visits;
    const GArray *path = run->trace->answer;
    for (int i = 1; i < ints_count(path); i++) {
        int node = ints_at(path, i);
        int parent = -1;
        for (int step = 0; step < ints_count(visits) && ints_at(visits, step) != node; step++) {
            if ((parent < 0 || !first) &&
                graph_has_arc(problem_of(run)->graph, ints_at(visits, step), node)) {
                parent = ints_at(visits, step);
            }
        }

        if (parent != ints_at(path, i - 1)) {
            return false;
        }
    }

    return true;
}

static bool keeps_first_parents(const Case *run) {
    return parents_are(run, true);
}

/* A search that reopens a node gives it a parent after its first visit. */
static bool keeps_last_parents(const Case *run) {
    return !problem_of(run)->consistent || parents_are(run, false);
}

const char *diagnose_parents(const GPtrArray *evidence) {
    if (explains(keeps_first_parents, evidence, CRITERION_OPTIMALITY)) {
        return "parent-not-updated";
    }
    return explains(keeps_last_parents, evidence, CRITERION_OPTIMALITY) ? "parent-overwritten"
                                                                        : NULL;
}

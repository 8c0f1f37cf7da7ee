/* The judging rule, against two things that share no code with it: textbook searches that make
 * their free choices at random, and an enumeration of every free choice. */
#include "base/each.h"
#include "course/course_file.h"
#include "course/families.h"
#include "course/scenario_file.h"
#include "kinds/search/cases.h"
#include "kinds/search/order.h"
#include "support/support.h"

enum { MOST_NODES = 6, SEED = 20260901 };

typedef struct {
    int node;
    int parent;
    double key;
} Entry;

/* The searches again, written out so that a slip in the presets or in rule_key shows. */
typedef struct {
    const char *name;
    const char *entry; /* in course.yaml, unless it is built in */
    double g;
    double h;
    bool counts_edges;
    bool dives;
    bool may_reopen;
    bool has_no_goal;
} Algorithm;

static const Algorithm ALGORITHMS[] = {
    {"bfs", .counts_edges = true, .g = 1},
    {"dfs", .dives = true},
    {"dfs_recursive", .dives = true},
    {"dijkstra", .g = 1},
    {"greedy", .h = 1},
    {"astar", .g = 1, .h = 1, .may_reopen = true},
    {"hasty", .g = 1, .h = 2, .may_reopen = true,
     .entry = "kind: search, order: {key: {g: 1, h: 2}, reopen: allowed}, cost: {within: 2}"},
    {"wary", .g = 3, .h = 0.5, .entry = "kind: search, order: {key: {g: 3, h: 0.5}}, cost: least"},
    {"spread", .counts_edges = true, .g = 1, .has_no_goal = true,
     .entry = "kind: traversal, order: breadth-first"},
    {"dive", .dives = true, .has_no_goal = true, .entry = "kind: traversal, order: depth-first"},
    {"seep", .g = 1, .has_no_goal = true, .entry = "kind: traversal, order: {key: {g: 1}}"},
};

#define FOR_EACH_ALGORITHM(search)                                                                 \
    for (const Algorithm *(search) = ALGORITHMS; (search) < ALGORITHMS + G_N_ELEMENTS(ALGORITHMS); \
         (search)++)

static const Exercise *exercise_of(const Algorithm *search) {
    static const Exercise *exercises[G_N_ELEMENTS(ALGORITHMS)];
    const Exercise **exercise = &exercises[search - ALGORITHMS];
    if (*exercise == NULL) {
        char *yaml = text("{format: 2, exercises: [{name: %s, points: {}, %s}]}", search->name,
                          search->entry != NULL ? search->entry : "");
        g_autoptr(YamlFile) file = yaml_parse("course.yaml", bytes_of(yaml), NULL);
        Course *course = keep(course_with_presets("."), (GDestroyNotify)course_free);
        assert_true(course_read_settings(course, file->root, NULL));
        *exercise = g_ptr_array_index(course->exercises, 0);
    }
    return *exercise;
}

/* A search with lazy deletion, in the middle of a run. */
typedef struct {
    const Algorithm *search;
    const Problem *problem;
    GRand *random;
    bool reopens;
    GArray *entries;
    double *g;
    int *parent;
    bool *closed;
} Textbook;

static double priority(const Textbook *book, int node, int time) {
    double h = problem_estimate(book->problem, node);
    return book->search->dives ? -time : book->search->g * book->g[node] + book->search->h * h;
}

static Entry pop_any_lowest(Textbook *book) {
    guint best = 0;
    int ties = 0;
    for (guint i = 0; i < book->entries->len; i++) {
        double key = g_array_index(book->entries, Entry, i).key;
        double lowest = g_array_index(book->entries, Entry, best).key;
        ties = key < lowest ? 1 : ties + (key == lowest);
        best = key <= lowest && g_rand_int_range(book->random, 0, ties) == 0 ? i : best;
    }
    Entry entry = g_array_index(book->entries, Entry, best);
    g_array_remove_index_fast(book->entries, best);
    return entry;
}

static void expand(Textbook *book, int node, int time) {
    const Graph *graph = book->problem->graph;
    int degree = graph->first[node + 1] - graph->first[node];
    int turn = g_rand_int_range(book->random, 0, degree + 1);
    for (int i = 0; i < degree; i++) {
        Arc arc = graph->arcs[graph->first[node] + (i + turn) % degree];
        double g = book->g[node] + (book->search->counts_edges ? 1 : arc.cost);
        if ((book->closed[arc.to] && !book->reopens) ||
            (g >= book->g[arc.to] && !book->search->dives)) {
            continue;
        }
        book->g[arc.to] = g;
        book->parent[arc.to] = node;
        Entry entry = {arc.to, node, priority(book, arc.to, time)};
        g_array_append_val(book->entries, entry);
    }
}

static Trace *run_textbook(const Algorithm *search, const Problem *problem, GRand *random) {
    int count = problem->graph->node_count;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autofree double *g = g_new0(double, (gsize)count);
    g_autofree int *parent = g_new0(int, (gsize)count);
    g_autofree bool *closed = g_new0(bool, (gsize)count + 1);
    int goal = search->has_no_goal ? count : problem->goal; /* That one is never closed. */
    Textbook book = {search,  problem, random, search->may_reopen && g_rand_boolean(random),
                     entries, g,       parent, closed};
    for (int node = 0; node < count; node++) {
        g[node] = node == problem->start ? 0 : INFINITY;
    }
    g_array_append_vals(entries, &(Entry){problem->start, -1, priority(&book, problem->start, 0)},
                        1);
    Trace *trace = trace_new(END_RETURNED);
    trace->recursed = exercise_of(search)->rule.recursion == RECURSION_REQUIRED;
    while (entries->len > 0 && !closed[goal]) {
        Entry entry = pop_any_lowest(&book);
        if (book.reopens ? entry.key > priority(&book, entry.node, 0) : closed[entry.node]) {
            continue;
        }
        closed[entry.node] = true;
        if (entry.node != goal || g_rand_boolean(random)) {
            ints_add(trace->visits, entry.node);
        }
        expand(&book, entry.node, ints_count(trace->visits));
    }
    for (int node = goal; closed[goal]; node = parent[node]) {
        g_array_prepend_val(trace->answer, node);
        if (node == problem->start) {
            break;
        }
    }
    return trace;
}

TEST(accepts_textbook_searches_however_they_choose) {
    g_autoptr(GPtrArray) families = scenarios_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    families_generate(families, SEED, 1500, false);
    FOR_EACH (Scenario, family, families) {
        FOR_EACH (Problem, problem, family->problems) {
            FOR_EACH_ALGORITHM (search) {
                g_autoptr(Problem) given = problem_for_exercise(problem, exercise_of(search));
                g_autoptr(Case) run = case_for_problem(NULL, given);
                run->trace = run_textbook(search, given, random);
                case_judge(exercise_of(search), run);
                require(!case_is_wrong(run), "%s was refused on\n%s", search->name,
                        problem_to_yaml(problem));
            }
        }
    }
}

/* The enumeration. An order is a string of digits, and a state is copied at each choice. */
typedef struct {
    const Algorithm *search;
    const Problem *problem;
    double cost[MOST_NODES][MOST_NODES];
    GHashTable *orders;
} Enumeration;

typedef struct {
    char order[64];
    char calls[MOST_NODES + 1]; /* of a recursive DFS */
    double g[MOST_NODES];
    double g_at_visit[MOST_NODES];
} State;

static bool was_visited(const State *state, int node) {
    return strchr(state->order, '0' + node) != NULL;
}

static State after_visit(const Enumeration *all, State state, int node) {
    state.order[strlen(state.order)] = (char)('0' + node);
    state.g_at_visit[node] = state.g[node];
    for (int to = 0; to < all->problem->graph->node_count; to++) {
        double step =
            all->search->counts_edges && isfinite(all->cost[node][to]) ? 1 : all->cost[node][to];
        state.g[to] = fmin(state.g[to], state.g[node] + step);
    }
    return state;
}

static void enumerate_recursion(const Enumeration *all, State state) {
    size_t depth = strlen(state.calls);
    if (depth == 0 || was_visited(&state, all->problem->goal)) {
        g_hash_table_add(all->orders, g_strdup(state.order));
        return;
    }
    bool stuck = true;
    for (int next = 0; next < all->problem->graph->node_count; next++) {
        if (isfinite(all->cost[state.calls[depth - 1] - '0'][next]) && !was_visited(&state, next)) {
            State deeper = after_visit(all, state, next);
            deeper.calls[depth] = (char)('0' + next);
            enumerate_recursion(all, deeper);
            stuck = false;
        }
    }
    if (stuck) {
        state.calls[depth - 1] = '\0';
        enumerate_recursion(all, state);
    }
}

static double key_in(const Enumeration *all, const State *state, int node) {
    return all->search->g * state->g[node] + all->search->h * problem_estimate(all->problem, node);
}

static void enumerate_best_first(const Enumeration *all, State state) {
    int goal = all->problem->goal;
    double least = INFINITY;
    for (int node = 0; node < all->problem->graph->node_count; node++) {
        if (isfinite(state.g[node]) && !was_visited(&state, node)) {
            least = fmin(least, key_in(all, &state, node));
        }
    }
    if (was_visited(&state, goal) || isinf(least)) {
        g_hash_table_add(all->orders, g_strdup(state.order));
    }
    for (int node = 0; node < all->problem->graph->node_count && !was_visited(&state, goal);
         node++) {
        bool is_open = was_visited(&state, node)
                           ? all->search->may_reopen && state.g[node] < state.g_at_visit[node]
                           : isfinite(state.g[node]);
        if (is_open &&
            (key_in(all, &state, node) <= least || (all->search->counts_edges && node == goal))) {
            enumerate_best_first(all, after_visit(all, state, node));
        }
    }
}

static GHashTable *enumerate(const Algorithm *search, const Problem *problem) {
    Enumeration all = {
        search, problem, {{0}}, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    State state = {.calls = {(char)('0' + problem->start)}};
    for (int from = 0; from < problem->graph->node_count; from++) {
        state.g[from] = from == problem->start ? 0 : INFINITY;
        for (int to = 0; to < problem->graph->node_count; to++) {
            all.cost[from][to] = graph_step_cost(problem->graph, from, to);
        }
    }
    (search->dives ? enumerate_recursion
                   : enumerate_best_first)(&all, after_visit(&all, state, problem->start));
    return all.orders;
}

/* Tries every visit after every prefix that the judge accepts. Counts the whole orders. */
static guint count_accepted(const Algorithm *search, const Problem *problem, GHashTable *orders,
                            GArray *visits) {
    char order[64] = "";
    for (int i = 0; i < ints_count(visits); i++) {
        order[i] = (char)('0' + ints_at(visits, i));
    }
    OrderCheck check = order_check(&exercise_of(search)->rule, problem, visits, false);
    if (check.step < ints_count(visits)) {
        return 0;
    }
    bool whole = check.fault == ORDER_LEGAL;
    require(whole == g_hash_table_contains(orders, order), "%s, order %s, on\n%s", search->name,
            order, problem_to_yaml(problem));
    order[visits->len] = (char)('0' + problem->goal);
    require(search->has_no_goal ||
                (order_check(&exercise_of(search)->rule, problem, visits, true).fault ==
                 ORDER_LEGAL) == (whole || g_hash_table_contains(orders, order)),
            "%s, order %s without its goal, on\n%s", search->name, order, problem_to_yaml(problem));
    guint count = whole;
    for (int node = 0; node < problem->graph->node_count; node++) {
        ints_add(visits, node);
        count += count_accepted(search, problem, orders, visits);
        g_array_set_size(visits, visits->len - 1);
    }
    return count;
}

static Problem *tiny_problem(GRand *random) {
    int count = g_rand_int_range(random, 1, MOST_NODES + 1);
    int goal = g_rand_int_range(random, 0, count);
    g_autoptr(GArray) links = links_new();
    for (int i = g_rand_int_range(random, 0, 3 * count + 1); i > 0; i--) {
        int from = g_rand_int_range(random, 0, count);
        int to = g_rand_int_range(random, 0, count);
        links_add(links, from, to, g_rand_int_range(random, 0, 4));
    }
    double estimates[MOST_NODES] = {0};
    for (int node = 0; node < count; node++) {
        estimates[node] = node == goal ? 0 : g_rand_int_range(random, 0, 5);
    }
    g_autoptr(Graph) graph = graph_from_links(count, links, NULL);
    return problem_on_graph(graph, 0, goal, estimates);
}

TEST(accepts_exactly_the_orders_that_enumeration_finds) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int round = 0; round < 10000; round++) {
        g_autoptr(Problem) problem = tiny_problem(random);
        FOR_EACH_ALGORITHM (search) {
            g_autoptr(Problem) given = problem_for_exercise(problem, exercise_of(search));
            g_autoptr(GHashTable) orders = enumerate(search, given);
            g_autoptr(GArray) visits = ints_new();
            assert_int_equal(count_accepted(search, given, orders, visits),
                             g_hash_table_size(orders));
        }
    }
}

/* Visits and the path are strings of one-letter names. */
static const Case *judge(const Exercise *search, const char *yaml, const char *visits,
                         const char *path) {
    g_autoptr(Scenario) scenario = scenario_parse("test.yaml", bytes_of(yaml), presets(), NULL);
    require(scenario != NULL, "bad scenario");
    g_autoptr(Case) run = case_for_problem(scenario, g_ptr_array_index(scenario->problems, 0));
    run->trace = trace_new(END_RETURNED);
    for (int list = 0; list < 2; list++) {
        for (const char *name = list == 0 ? visits : path; *name != '\0'; name++) {
            guint node = 99;
            g_ptr_array_find_with_equal_func(problem_of(run)->graph->names, text("%c", *name),
                                             g_str_equal, &node);
            ints_add(list == 0 ? run->trace->visits : run->trace->answer, (int)node);
        }
    }
    case_judge(search, run);
    return keep(g_steal_pointer(&run), (GDestroyNotify)case_unref);
}

TEST(holds_astar_to_what_its_own_visits_found) {
    const char *yaml = read_file("scenarios/inconsistent-heuristic.yaml");
    const Case *closed = judge(preset("astar"), yaml, "SABG", "SAG");
    assert_int_equal(verdict_of(closed)->order, ORDER_LEGAL);
    assert_null(closed->symptoms[CRITERION_OPTIMALITY]);
    assert_null(judge(preset("astar"), yaml, "SABAG", "SBAG")->symptoms[CRITERION_OPTIMALITY]);
    assert_string_equal(
        judge(preset("astar"), yaml, "SABAG", "SAG")->symptoms[CRITERION_OPTIMALITY],
        "path-not-shortest");
}

TEST(scores_the_path_apart_from_the_order) {
    const char *yaml = "{start: S, goal: G, edges: [[S, G, 5], [S, A], [A, G]]}";
    const Case *judged = judge(preset("dijkstra"), yaml, "SG", "SAG");
    assert_int_equal(verdict_of(judged)->order, ORDER_KEY_TOO_HIGH);
    assert_int_equal(verdict_of(judged)->order_step, 1);
    assert_null(judged->symptoms[CRITERION_COMPLETENESS]);
    assert_null(judged->symptoms[CRITERION_OPTIMALITY]);

    const char *paths[][2] = {{"", "path-not-found"},
                              {"AG", "path-starts-elsewhere"},
                              {"SA", "path-ends-elsewhere"},
                              {"SSG", "path-leaves-the-edges"},
                              {"S?G", "path-leaves-the-edges"}};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        judged = judge(preset("dijkstra"), yaml, "SAG", paths[i][0]);
        assert_int_equal(verdict_of(judged)->order, ORDER_LEGAL);
        assert_string_equal(judged->symptoms[CRITERION_COMPLETENESS], paths[i][1]);
    }
}

TEST(allows_one_extra_visit_where_rounding_hides_a_cheaper_route) {
    const char *yaml = "{start: S, goal: G, directed: true, estimates: {S: 0, B: 0, A: 100, G: 0},"
                       " edges: [[S, A, 0.30000000000000004], [S, B, 0.15], [B, A, 0.15], "
                       "[A, G, 101]]}";
    assert_int_equal(verdict_of(judge(preset("astar"), yaml, "SBAAG", "SBAG"))->order, ORDER_LEGAL);
    assert_int_equal(verdict_of(judge(preset("astar"), yaml, "SBAAAG", "SBAG"))->order,
                     ORDER_REPEATED);
    assert_int_equal(verdict_of(judge(preset("dijkstra"), yaml, "SBAAG", "SBAG"))->order,
                     ORDER_REPEATED);
}

TEST(holds_a_search_to_a_pinned_order) {
    const char *yaml = "{start: S, goal: G, edges: [[S, A], [S, B], [A, G], [B, G]],"
                       " expect: {order: {dijkstra: [S, A, B, G]}}}";
    assert_int_equal(verdict_of(judge(preset("dijkstra"), yaml, "SAB", "SAG"))->order, ORDER_LEGAL);
    assert_int_equal(verdict_of(judge(preset("dijkstra"), yaml, "SBAG", "SAG"))->order,
                     ORDER_NOT_PINNED);
}

/* A change here changes every student's cases, and so may change recorded grades. */
TEST(draws_the_same_cases_on_every_machine) {
    g_autoptr(GPtrArray) families = scenarios_new();
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    families_generate(families, SEED, 64, false);
    FOR_EACH (Scenario, family, families) {

        FOR_EACH (Problem, problem, family->problems) {
            g_autofree char *yaml = problem_to_yaml(problem);
            g_checksum_update(sum, (const guchar *)yaml, -1);
            assert_true(problem->solvable != (g_str_equal(family->name, "random-no-path") ||
                                              g_str_equal(family->name, "random-dense-graph")));
            assert_true(problem->consistent || g_str_equal(family->name, "random-inconsistent"));
        }
    }
    assert_string_equal(g_checksum_get_string(sum),
                        "07d11ddcb93ea79c0ef00b5f71b6475aa9c0dff9ab1adb21c80b4e79aef35fd1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_textbook_searches_however_they_choose),
        cmocka_unit_test(accepts_exactly_the_orders_that_enumeration_finds),
        cmocka_unit_test(holds_astar_to_what_its_own_visits_found),
        cmocka_unit_test(scores_the_path_apart_from_the_order),
        cmocka_unit_test(allows_one_extra_visit_where_rounding_hides_a_cheaper_route),
        cmocka_unit_test(holds_a_search_to_a_pinned_order),
        cmocka_unit_test(draws_the_same_cases_on_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

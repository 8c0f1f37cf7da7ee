#include "base/each.h"
#include "course/families.h"
#include "course/scenario_file.h"
#include "support/support.h"

static Scenario *load(const char *path, GBytes *yaml) {
    GError *error = NULL;
    Scenario *scenario = scenario_parse(path, yaml, presets(), &error);
    require(scenario != NULL, "%s", error->message);
    return keep(scenario, (GDestroyNotify)scenario_free);
}

static const Problem *problem_in(const char *yaml) {
    return g_ptr_array_index(load("s.yaml", bytes_of(yaml))->problems, 0);
}

static char *as_yaml(const Problem *problem) {
    return keep(problem_to_yaml(problem), g_free);
}

static void assert_refused_in(const char *path, const char *yaml, const char *message) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Scenario) scenario = scenario_parse(path, bytes_of(yaml), presets(), &error);
    require(scenario == NULL, "accepted:\n%.300s", yaml);
    assert_int_equal(error->code, ERROR_INPUT);
    assert_contains(error->message, message);
}

static char *repeated(const char *part, int count) {
    GString *whole = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append(whole, part);
    }
    return keep(g_string_free(whole, FALSE), g_free);
}

#define GRAPH "start: A\ngoal: B\n"

TEST(refuses_a_bad_file_with_its_line_and_cause) {
    const char *cases[][2] = {
        {"", "s.yaml:1: a scenario must hold lines"},
        {"about: x\n", "s.yaml:1: a scenario needs"},
        {"grid: SG\nmoves: 4\nmoves: 8\n", "s.yaml:3: \"moves\" is given twice"},
        {"grid: SG\nmoves: 4\nMoves: 8\n", "s.yaml:3: \"Moves\" is given twice"},
        {"grid: SG\nhueristic: zero\n",
         "s.yaml:2: a scenario has no key \"hueristic\". Did you mean \"heuristic\"?"},
        {"grid: SG\nedges: []\n", "s.yaml:2: a grid scenario has no key \"edges\""},
        {"grid: SG\nheuristic: manhatan\n", "Did you mean \"manhattan\"?"},
        {"grid: SG\nmoves: 6\n", "s.yaml:2: moves cannot be \"6\""},
        {"grid: |\n  S..\n  .G\n", "s.yaml:3: this row has 2 cells, and the first row has 3"},
        {"grid: |\n  S.S\n  .G.\n", "s.yaml:2: the grid has a second start"},
        {"grid: |\n  S.G\nstart: [1, 0]\n", "s.yaml:3: there are two starts"},
        {"grid: |\n  S..\n", "the grid has no goal"},
        {"grid: |\n  S#.\ngoal: [1, 0]\n", "s.yaml:3: goal is on a wall"},
        {"grid: |\n  S..\ngoal: [3, 0]\n", "s.yaml:3: x must be a whole number from 0 to 2"},
        {"grid: |\n  S.x\n  ..G\n", "s.yaml:2: \"x\" in column 3 is not a cell"},
        {"grid:\n  ###\n  S.G\n  ###\n", "s.yaml:4: YAML read a row of the grid as a comment"},
        {"grid: |\n  S.G\n###\nmoves: 4\n", "s.yaml:3: YAML read a row of the grid as a comment"},
        {"grid: |\n   S.G\n  ###.\n", "s.yaml:3: YAML read a row of the grid as a comment"},
        {"grid:\n  - S.G\n  - #..\n", "s.yaml:3: write \"grid: |\""},
        {"grid: >\n  S..\n  ..G\n", "s.yaml:1: write \"grid: |\""},
        {"grid: SG\n---\ngrid: GS\n", "s.yaml:3: a second document"},
        {"grid: SG\nabout: caf\xe9\n", "s.yaml:2: "},
        {"grid: SG\nexercises: [queue]\n", "s.yaml:2: a search cannot be \"queue\""},
        {"grid: SG\nhidden: maybe\n", "s.yaml:2: hidden cannot be"},
        {"grid: S.G\nexpect: {cost: 3}\n",
         "s.yaml:2: the expected cost is 3, but the least cost is 2"},
        {"grid: S.G\nexpect: {path: none}\n", "s.yaml:2: no path is expected"},
        {"grid: S#G\nexpect: {cost: 2}\n", "there is no path"},
        {GRAPH "edges: [[A, B, -1]]\n", "s.yaml:3: a cost cannot be negative"},
        {GRAPH "edges: [[A, B, .inf]]\n", "s.yaml:3: a cost must be a finite number"},
        {GRAPH "edges: [[A, B, nan]]\n", "s.yaml:3: a cost must be a finite number"},
        {GRAPH "edges: [[A, B, 1e999]]\n", "s.yaml:3: a cost must be a finite number"},
        {GRAPH "edges: [[A, B, 1,5]]\n", "decimal point"},
        {GRAPH "edges: [[A, C 7], [C, B, 2]]\n", "s.yaml:3: is a comma missing in \"C 7\"?"},
        {GRAPH "edges: [[A C, 7], [A, B, 2]]\n", "s.yaml:3: is a comma missing in \"A C\"?"},
        {GRAPH "edges: [[A,\xc2\xa0Z], [Z, B]]\n", "begins or ends with a space"},
        {GRAPH "edges: [[A, C]]\n", "s.yaml:2: the goal \"B\" is in no edge"},
        {GRAPH "edges: [[A, B]]\nestimates: {B: 0}\n", "node \"A\" has no estimate"},
        {GRAPH "edges: [[A, B]]\nestimates: {A: 1, B: 1}\n", "the goal's estimate must be 0"},
        {GRAPH "edges: [[A, B], [B, \"\\e[2J\"]]\n", "a node's name must be plain text"},
        {GRAPH "edges: &a [[A, B], *a]\n", "names no value that is complete"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_refused_in("s.yaml", cases[i][0], cases[i][1]);
    }
}

TEST(reads_a_file_however_it_was_saved) {
    const char *clean = "about: x\ngrid: |\n  #S.\n  #.2\n  #G.\nmoves: 8\n";
    const char *variants[] = {
        replaced(clean, "\n", "\r\n"),
        replaced(clean, "\n", "\r"),
        replaced(clean, "\n", "  \n"),
        replaced(clean, "\n", "\n\n"),
        text("\xef\xbb\xbf%s", clean),
        text("# a title\n---\n%s...\n", clean),
        "About: x\nGRID: |\n  #s.\n  #12\n  #g.\nMoves: '8'\nHeuristic: Octile",
        "grid: ['#S.', '#.2', '#G.']\nmoves: 8\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        assert_string_equal(as_yaml(problem_in(variants[i])), as_yaml(problem_in(clean)));
    }
    gsize size = 0;
    char *wide = g_convert(clean, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(wide, size);
    assert_string_equal(as_yaml(g_ptr_array_index(load("s.yaml", bytes)->problems, 0)),
                        as_yaml(problem_in(clean)));
}

TEST(keeps_names_as_they_are_typed) {
    const Problem *problem =
        problem_in("start: no\ngoal: 7\nedges: [[no, 007], [007, 7], [No, ~]]");
    assert_int_equal(problem->graph->node_count, 5);
    assert_int_equal(problem->fewest_edges, 2);
    problem = problem_in(
        "start: Gate\ngoal: Room 2\nnodes: [Gate 1]\nedges: [[Gate, Gate 1], [Gate 1, Room 2]]");
    assert_int_equal(problem->fewest_edges, 2);
}

TEST(moves_diagonally_but_never_past_a_corner) {
    assert_true(problem_in("{grid: [S., .G], moves: 8}")->least_cost == M_SQRT2);
    assert_true(problem_in("{grid: ['S#', .G], moves: 8}")->least_cost == 2);
    assert_true(problem_in("{grid: [S99, 939, 99G], moves: 8}")->least_cost ==
                3 * M_SQRT2 + M_SQRT2);
    assert_false(problem_in("{grid: ['S#', '#G'], moves: 8}")->solvable);
}

TEST(holds_an_expected_cost_to_the_digits_given) {
    const char *grid = "grid: [S., .G]\nmoves: 8\nexpect: {cost: %s}";
    assert_true(problem_in(replaced(grid, "%s", "1.41"))->solvable);
    assert_refused_in("s.yaml", replaced(grid, "%s", "1.410"), "the expected cost is 1.410");
}

TEST(writes_a_problem_that_reads_back_the_same) {
    g_autoptr(GPtrArray) scenarios = scenarios_new();
    families_generate(scenarios, 1, 100, false);
    GPtrArray *paths = files_matching("scenarios/*.yaml");
    assert_true(paths->len >= 25);
    FOR_EACH (char, path, paths) {
        Scenario *scenario = scenario_load(path, presets(), NULL);
        require(scenario != NULL && scenario->about[0] != '\0', "%s does not say what it is for",
                path);
        g_ptr_array_add(scenarios, scenario);
    }
    FOR_EACH (Scenario, scenario, scenarios) {
        FOR_EACH (Problem, problem, scenario->problems) {
            const Problem *again = problem_in(as_yaml(problem));
            assert_string_equal(as_yaml(again), as_yaml(problem));
            assert_int_equal(again->start, problem->start);
            assert_true(again->least_cost == problem->least_cost);
        }
    }
}

TEST(takes_the_largest_grid_and_refuses_past_each_limit) {
    const char *rows = repeated(text("  %s\n", repeated(".", 1024)), 1024);
    const Problem *large = problem_in(text("start: [0, 0]\ngoal: [1023, 1023]\ngrid: |\n%s", rows));
    assert_true(large->least_cost == 2046);
    assert_refused_in("s.yaml", text("grid: |\n%s", repeated(rows, 3)), "more than 2097152 cells");
    assert_refused_in("s.yaml", text("about: %s", repeated("[", 100000)), "nested more than 32");
    assert_refused_in("s.yaml", text(GRAPH "edges: [&e [A, B]%s]", repeated(", *e", 500000)),
                      "more than 500000 edges");
}

TEST(reads_moving_ai_maps_and_queries) {
    char *folder = copy_of("tests/data");
    char *path = text("%s/s.yaml", folder);
    const char *queries = "map: pond.map\nqueries: pond.map.scen\n";
    assert_int_equal(load(path, bytes_of(queries))->problems->len, 3);
    assert_int_equal(load(path, bytes_of(text("%ssample: 2", queries)))->problems->len, 2);
    Scenario *ashore = load(path, bytes_of("{map: pond.map, start: [0, 0], goal: [3, 2]}"));
    assert_false(((Problem *)g_ptr_array_index(ashore->problems, 0))->solvable);

    edit_file(folder, "pond.map", "\n", "\r\n");
    edit_file(folder, "pond.map.scen", "\t", "  ");
    assert_int_equal(load(path, bytes_of(queries))->problems->len, 3);
    edit_file(folder, "pond.map.scen", "1.41421", "1.5");
    assert_refused_in(path, queries, "pond.map.scen:2: the length given is 1.5");
    edit_file(folder, "pond.map", "height 3", "height 4");
    assert_refused_in(path, queries, "the map has 3 rows, and the height is 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_a_bad_file_with_its_line_and_cause),
        cmocka_unit_test(reads_a_file_however_it_was_saved),
        cmocka_unit_test(keeps_names_as_they_are_typed),
        cmocka_unit_test(moves_diagonally_but_never_past_a_corner),
        cmocka_unit_test(holds_an_expected_cost_to_the_digits_given),
        cmocka_unit_test(writes_a_problem_that_reads_back_the_same),
        cmocka_unit_test(takes_the_largest_grid_and_refuses_past_each_limit),
        cmocka_unit_test(reads_moving_ai_maps_and_queries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

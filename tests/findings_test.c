/* The plain findings: what is said of a fault that fits no named mistake. */
#include "support/support.h"

/* One edit of reference/bfs.c, and the finding that it must get on one scenario. */
typedef struct {
    const char *id;
    const char *scenario;
    const char *old;
    const char *new;
} Fault;

#define VISIT "graph_visit(graph, node);"
#define RETURN "return path;"
#define BREAK "break; /* Not"
#define JUMP(via)                                                                                  \
    "free(path.nodes); path = (Path){malloc(12), 3}; path.nodes[0] = start;"                       \
    "path.nodes[1] = " via "; path.nodes[2] = goal;" RETURN

static const Fault FAULTS[] = {
    {"visit-not-on-frontier", "maze", VISIT, "graph_visit(graph, node == start ? node : goal);"},
    {"visit-repeated", "maze", VISIT, VISIT "if (node % 7 == 0) " VISIT},
    {"visit-after-goal", "maze", BREAK, "graph_visit(graph, start);" BREAK},
    {"stopped-too-soon", "no-path", VISIT, VISIT "if (node != start) break;"},
    {"path-where-none-exists", "no-path", VISIT,
     VISIT "graph_degree(graph, node); graph_edge(graph, node, 0); graph_visit(graph, goal);" JUMP(
         "start")},
    {"path-through-wall", "maze", RETURN,
     "Node wall = 0; while (graph_degree(graph, wall) > 0) wall++;" JUMP("wall")},
    {"path-leaves-the-edges", "maze", RETURN, JUMP("start")},
    {"path-length-wrong", "maze", RETURN, "path.length += 3;" RETURN},
    {"parent-cycle", "maze", "path = path_from", "parent[goal] = goal; path = path_from"},
};

static Run grade_edited(const Fault *fault, const char *option) {
    char *folder = new_folder();
    write_file(folder, "bfs.c", replaced(read_file("reference/bfs.c"), fault->old, fault->new));
    return GRADE(folder, "--only=bfs", "--scenario", fault->scenario, option);
}

TEST(each_fault_gets_its_finding) {
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        finding_in(exercise_in(grade_edited(&FAULTS[i], "--no-memcheck"), "bfs"), FAULTS[i].id);
    }
}

/* Valgrind's words for a wild address end in "free'd", too. */
TEST(memory_is_called_freed_or_unset_only_if_it_is) {
    const Fault faults[] = {
        {"invalid-free", "maze", RETURN, "path.nodes = (Node *)0x1000000;" RETURN},
        {"path-length-wrong", "maze", RETURN, "path.length += 3;" RETURN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        Run run = grade_edited(&faults[i], NULL);
        finding_in(exercise_in(run, "bfs"), faults[i].id);
        assert_lacks(run.out, "use-after-free");
        assert_lacks(run.out, "never set");
    }
}

TEST(an_exercise_that_is_slow_as_a_whole_is_cut_short) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "exercise_ms: 60000", "exercise_ms: 1000");
    char *folder = new_folder();
    write_file(folder, "bfs.c",
               replaced(read_file("reference/bfs.c"), RETURN,
                        "int poll(void *, long, int); poll(0, 0, 100);" RETURN));
    Run run = GRADE(folder, "--course", course, "--no-memcheck");
    finding_in(exercise_in(run, "bfs"), "exercise-time-limit");
    finding_in(exercise_in(run, "bfs"), "not-run");
    finding_in(exercise_in(run, "dfs"), "file-missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_gets_its_finding),
        cmocka_unit_test(memory_is_called_freed_or_unset_only_if_it_is),
        cmocka_unit_test(an_exercise_that_is_slow_as_a_whole_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

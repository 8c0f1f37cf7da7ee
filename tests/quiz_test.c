/* The quiz's ids, points and types of question. */
#include "base/each.h"
#include "course/course_folder.h"
#include "grade/answer.h"
#include "support/class.h"

#define QUIZ                                                                                       \
    "format: 2\nseed: 7\nquestions:\n"                                                             \
    "  - {id: frontier, points: 2, question: Which?, options: {A: one, B: two, C: three}}\n"       \
    "  - {id: optimal, type: several, points: 3, question: Which all?, options: {A: one, B: two, " \
    "C: three}}\n"                                                                                 \
    "  - id: cost\n    type: number\n    within: 0.01\n    question: |\n      How much?\n        " \
    "S . G\n"                                                                                      \
    "  - {id: order, type: trace, search: bfs, points: 4}\n"

static char *quiz_course(const char *quiz) {
    char *course = copy_of_course();
    write_file(course, "exercises/quiz.yaml", quiz);
    write_file(course, "reference/answers.yaml",
               "frontier: A or B\noptimal: [A, C]\ncost: 1.414\n");
    write_file(course, "reference/reasons.yaml", "cost: It is a diagonal.\n");
    return course;
}

static Run mark(const char *course, const char *answers) {
    char *folder = new_folder();
    write_file(folder, "answers.yaml", answers);
    return GRADE(folder, "--course", course, "--only=quiz");
}

static const Question *trace_of(const char *course) {
    const Course *opened = keep(course_open(course, NULL), (GDestroyNotify)course_free);
    return g_ptr_array_index(opened->questions, 3);
}

TEST(each_type_takes_answers_as_students_type_them) {
    char *course = quiz_course(QUIZ);
    char *order = keep(answer_that_is_right(trace_of(course), "ann7"), g_free);
    const struct {
        const char *answers;
        int score;
    } cases[] = {{"frontier: a\n", 2},
                 {"Frontier: B\n", 2},
                 {"1: B\n", 2},
                 {"frontier: C\n", 0},
                 {"frontier: A or B\n", 0},
                 {"optimal: c, a\n", 3},
                 {"optimal: [A, C]\n", 3},
                 {"optimal: A and C\n", 3},
                 {"optimal: A\n", 0},
                 {"optimal: A B C\n", 0},
                 {"optimal: A or C\n", 0},
                 {"cost: 1.41\n", 1},
                 {"cost: 1,42\n", 1},
                 {"cost: 1.4\n", 0},
                 {"cost: 1,414\n", 0},
                 {text("student: ANN7\norder: %s\n", order), 4},
                 {text("order: %s\n", order), 0},
                 {text("student: ann7\norder: %.7s\n", order), 0}};

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Run run = mark(course, cases[i].answers);
        require(int_at(run.json, "score") == cases[i].score, "%s gets: %s", cases[i].answers,
                run.out);
    }
    assert_contains(mark(course, "cost: 3\n").out, "How much?\\n  S . G");
}

static bool is_breadth_first(const Problem *problem, const char *order) {
    int depths[TRACE_NODES] = {0};
    depths[problem->start] = 1;
    for (int step = 0; step < TRACE_NODES; step++) {
        int node = order[step] - 'A';
        if (depths[node] == 0) {
            return false;
        }
        for (int later = step + 1; later < TRACE_NODES; later++) {
            if (depths[order[later] - 'A'] != 0 && depths[order[later] - 'A'] < depths[node]) {
                return false;
            }
        }
        FOR_EACH_ARC (arc, problem->graph, node) {
            depths[arc->to] = depths[arc->to] != 0 ? depths[arc->to] : depths[node] + 1;
        }
    }
    return true;
}

/* Tries every order of the nodes from `first` on, and returns how many are right. */
static int count_right(const Question *question, const Problem *problem, char *order, int first) {
    if (first == TRACE_NODES) {
        bool is_right = answer_is_right(question, order, "ann7");
        require(is_right == is_breadth_first(problem, order), "%s is misjudged", order);
        return is_right;
    }

    int count = 0;
    for (int i = first; i < TRACE_NODES; i++) {
        char other[TRACE_NODES + 1];
        memcpy(other, order, sizeof other);
        other[first] = order[i];
        other[i] = order[first];
        count += count_right(question, problem, other, first + 1);
    }
    return count;
}

TEST(any_legal_order_is_right_and_each_student_has_a_graph) {
    const Question *question = trace_of(quiz_course(QUIZ));
    g_autoptr(Problem) problem = question_problem(question, "ann7");
    assert_true(count_right(question, problem, (char[]){"ABCDEFGH"}, 0) > 1);

    /* Stored answers depend on the graph, so it must never change. */
    g_autofree char *asked = question_text(question, "ann7");
    g_autofree char *other = question_text(question, "bob8");
    assert_int_equal(g_str_hash(strstr(asked, "Start")), 0x2a43fae0);
    assert_string_not_equal(asked, other);
}

TEST(a_student_answers_in_the_handout_and_is_marked_later) {
    char *course = quiz_course(replaced(QUIZ, "search: bfs", "search: astar"));
    char *repository = new_folder();
    assert_int_equal(PATHGRADE("verify", course).status, 0);
    PATHGRADE("handout", repository, "--course", course);

    char *order = keep(answer_that_is_right(trace_of(course), "o'neil"), g_free);
    Run asked = PATHGRADE_WITH(
        ((Launch){.folder = repository, .input = text("b\na c\n1.41\no'neil\n%s\n", order)}),
        "quiz");
    assert_contains(asked.out, "How much?\n       S . G");
    assert_contains(asked.out, "4 of 4 answered");
    assert_int_equal(int_at(GRADE(repository, "--course", course, "--only=quiz").json, "score"),
                     10);
}

TEST(voiding_a_question_marks_the_class_again) {
    char *course = quiz_course(QUIZ);
    char *class = new_folder();
    char *out = text("%s/out", new_folder());
    write_file(class, "ann/answers.yaml", "student: x\nfrontier: A\n");
    write_file(class, "bob/answers.yaml", "student: X\n");
    assert_contains(flattened(PATHGRADE("batch", class, "--course", course, "--out", out).out),
                    "ann and bob both gave the quiz the id");

    edit_file(course, "exercises/quiz.yaml", "type: several,", "type: several, void: true,");
    assert_contains(PATHGRADE("batch", class, "--course", course, "--out", out).out,
                    "2 marked again");
    assert_string_equal(grades_cell(out, "ann", "quiz"), "5");
    assert_string_equal(grades_cell(out, "bob", "quiz"), "0");
}

TEST(a_quiz_that_could_be_misread_is_refused) {
    const char *cases[][3] = {{"id: cost", "id: order", "two questions have the id"},
                              {"points: 4", "points: 5", "add up to 11"},
                              {"search: bfs", "search: queue", "no search with a rule"},
                              {"type: several, ", "", "type: several"},
                              {"format: 2", "format: 3", "newer pathgrade"}};

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Run run = mark(quiz_course(replaced(QUIZ, cases[i][0], cases[i][1])), "");
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_takes_answers_as_students_type_them),
        cmocka_unit_test(any_legal_order_is_right_and_each_student_has_a_graph),
        cmocka_unit_test(a_student_answers_in_the_handout_and_is_marked_later),
        cmocka_unit_test(voiding_a_question_marks_the_class_again),
        cmocka_unit_test(a_quiz_that_could_be_misread_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

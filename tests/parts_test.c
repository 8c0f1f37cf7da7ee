/* The smaller parts, each on its own. */
#include "base/c_source.h"
#include "base/each.h"
#include "base/text.h"
#include "course/course_folder.h"
#include "harness/protocol.h"
#include "kinds/search/cases.h"
#include "model/lessons.h"
#include "run/memcheck_log.h"
#include "run/plan.h"
#include "submission/answers_file.h"
#include "support/support.h"

static const Course *default_course(void) {
    return keep(course_open(".", NULL), (GDestroyNotify)course_free);
}

TEST(spells_out_bytes_that_a_reader_would_act_on) {
    const char bytes[] = "caf\xc3\xa9\t\x1b[2J\0\xff\r\n\r\xc2\x9b\xef\xbf\xbf\xe2\x80\xa8";
    assert_string_equal(keep(text_safe(bytes, sizeof bytes - 1), g_free),
                        "caf\xc3\xa9\t\\x1b[2J\\x00\\xff\n\\x0d\\xc2\\x9b\\xef\\xbf\\xbf"
                        "\\xe2\\x80\\xa8");
    assert_string_equal(keep(text_shell_word("a b';x\n"), g_free), "'a b'\\'';x '");
}

TEST(tells_a_stub_from_a_start) {
    const char *stub = read_file("exercises/queue.c");
    assert_true(c_source_is_stub(bytes_of(stub)));
    assert_true(c_source_is_stub(bytes_of(text("// Ann's\r\n%s", replaced(stub, "\n", "\r\n")))));
    assert_false(c_source_is_stub(bytes_of(replaced(stub, "return NULL", "return malloc(8)"))));
    assert_false(c_source_is_stub(bytes_of(text("/* TODO */%s", read_file("reference/bfs.c")))));
}

TEST(reads_answers_as_students_type_them) {
    const Course *course = default_course();
    /* The file, its first three answers, and the start of the problem if there is one. */
    const char *cases[][3] = {
        {"1: b\nq2: C)\nQuestion 3: (d)\n", "BCD", NULL},
        {"\xef\xbb\xbf"
         "1:B\r\n2. c\r\n\r\n3)\tD.\r\n",
         "BCD", NULL},
        {"name: Ann\n1: B\n", "B--", "a.yaml:1: \"name\" is not a question"},
        {"answers:\n  01: [B]\n  '2': \"C\"  # sure\n  3:\n", "BC-", NULL},
        {"- 1: B\n- 2: C\n", "BC-", NULL},
        {"", "---", NULL},
        {"1:\xc2\xa0"
         "B\n2: ?\r\n3: -",
         "B--", NULL},
        {"1: B\n2: E\n3: A or B\n", "B--", "a.yaml:2: the answer to question 2 must be"},
        {"1: B\n2: C\nq1: A\n", "-C-", "a.yaml:3: question 1 is also answered on line 1"},
        {"1: B\n2: C\n1: A\n", "---", "a.yaml:3: \"1\" is given twice"},
        {"1: B\n11: A\n", "B--", "a.yaml:2: \"11\" is not a question"},
        {"1: B\n2: [C\n", "---", "a.yaml:3: this is not valid YAML"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(Answers) answers =
            answers_parse("a.yaml", bytes_of(cases[i][0]), course->questions, problems);
        for (int question = 0; question < 3; question++) {
            const char *answer = g_ptr_array_index(answers->given, question);
            require((answer[0] != '\0' ? answer[0] : '-') == cases[i][1][question],
                    "question %d of:\n%s", question + 1, cases[i][0]);
        }
        require((problems->len > 0) == (cases[i][2] != NULL), "problems in:\n%s", cases[i][0]);
        if (cases[i][2] != NULL) {
            assert_contains((char *)g_ptr_array_index(problems, 0), cases[i][2]);
        }
    }
}

TEST(has_ten_questions_and_no_favourite_letter) {
    const Course *course = default_course();
    int times_right[4] = {0};
    assert_int_equal(course->questions->len, 10);
    FOR_EACH (Question, question, course->questions) {
        assert_int_equal(question->option_count, 4);
        assert_true(++times_right[question->key[0] - 'A'] <= 3);
    }
}

TEST(refuses_a_bad_course_with_its_line_and_cause) {
    const char *cases[][4] = {
        {"exercises/course.yaml",
         "seed:", "sead:", "course.yaml:5: the course has no key \"sead\". Did you mean \"seed\"?"},
        {"exercises/course.yaml", "format: 2", "format: 5",
         "course.yaml:2: this course has format 5"},
        {"exercises/course.yaml", "memory_mb: 256", "memory_mb: lots",
         "course.yaml:15: memory_mb must be"},
        {"exercises/course.yaml", "in C\n", "in \xc3\x87 #2\n", "YAML ends title at the \"#\""},
        {"exercises/course.yaml", "name: stack", "name: queue", "queue is listed twice"},
        {"exercises/course.yaml", "{completeness: 3, order", "{optimality: 3, order",
         "dfs is not judged for optimality"},
        {"exercises/quiz.yaml", "      B: The cost of a whole", "      E: The", "\"B\" is missing"},
        {"reference/answers.yaml", "10: B", "", "the key has no answer to question 10"},
        {"reference/answers.yaml", "1: B", "1: F", "answers.yaml:2: the answer to question 1"},
        {"scenarios/romania.yaml", "cost: 418", "cost: 450", "romania.yaml:52: the expected cost"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        char *folder = copy_of_course();
        edit_file(folder, cases[i][0], cases[i][1], cases[i][2]);
        Run run = PATHGRADE("grade", "reference", "--course", folder);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][3]);
    }
}

TEST(has_a_lesson_for_every_finding) {
    const char *patterns[] = {
        "grader/kinds/*.[ch]",       "grader/kinds/*/*.[ch]",     "grader/model/c[ah]*.c",
        "grader/model/lessons.h",    "grader/run/source_rules.c", "grader/grade/*.c",
        "grader/run/build_causes.c", "grader/run/compile.c",      "grader/run/link.c",
        "grader/run/symbols.c",      "grader/run/uses.c",         "exercises/tests/*.c"};
    g_autoptr(GRegex) id = g_regex_new("\"([a-z]+(-[a-z0-9]+)+)\"", 0, 0, NULL);
    g_autoptr(GString) code = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        GPtrArray *paths = files_matching(patterns[i]);
        FOR_EACH (char, path, paths) {
            g_string_append(code, read_file(path));
        }
    }

    /* Of course.yaml, and of a row in compare. Families of cases begin with "random-". */
    const char *const other_words[] = {"breadth-first",       "depth-first", "fewest-edges",
                                       "no-reference",        "no-estimate", "too-large",
                                       "visits-not-reported", NULL};
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(id, code->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        require(g_strv_contains(other_words, name) || g_str_has_prefix(name, "random-") ||
                    lesson_find(NULL, name) != NULL,
                "%s has no lesson", name);
    }
    for (const char **name = keep(lesson_ids(NULL), g_free); *name != NULL; name++) {
        require(contains(code->str, text("\"%s\"", *name)), "nothing gives %s", *name);
    }
}

static GPtrArray *memcheck_traces(const char *xml, size_t size) {
    GPtrArray *traces = keep(traces_new(), (GDestroyNotify)g_ptr_array_unref);
    for (int i = 0; i < 3; i++) {
        g_ptr_array_add(traces, trace_new(END_RETURNED));
    }
    ((Trace *)g_ptr_array_index(traces, 2))->memcheck_errors = 1;
    memcheck_log_read(xml, size, &(MemcheckCode){.library = "/elsewhere/bfs.so"}, traces);
    return traces;
}

TEST(ties_each_of_memchecks_complaints_to_its_case_and_line) {
    const char *xml = read_file("tests/data/memcheck.xml");
    Trace **traces = (Trace **)memcheck_traces(xml, strlen(xml))->pdata;
    assert_int_equal(traces[0]->access.kind, FAULT_NONE);
    assert_int_equal(traces[1]->access.kind, FAULT_USE_AFTER_FREE);
    assert_int_equal(traces[1]->access.place.line, 31);
    assert_contains(traces[1]->access.detail, "free'd on line 29");
    assert_int_equal(traces[1]->leak.place.line, 12);
    assert_string_equal(traces[1]->leak.detail,
                        "valgrind says: 8 bytes in 1 blocks are definitely lost");
    assert_int_equal(traces[2]->access.place.line, 31);
    assert_int_equal(traces[2]->leak.kind, FAULT_NONE);
    Trace **cut =
        (Trace **)memcheck_traces(xml, (size_t)(strstr(xml, "pathgrade case 1") - xml))->pdata;
    assert_int_equal(cut[2]->leak.place.line, 12);
    for (size_t size = 0; size < strlen(xml); size++) {
        Trace *counted = g_ptr_array_index(memcheck_traces(xml, size), 2);
        assert_int_not_equal(counted->access.kind, FAULT_NONE);
    }
}

TEST(believes_nothing_in_a_visit_log) {
    g_autoptr(Graph) grid = graph_from_cells("..", 2, 1, 4);
    g_autoptr(Problem) problem = problem_on_grid(grid, 0, 1, HEURISTIC_ZERO);
    g_autoptr(Case) run = case_for_problem(NULL, problem);
    Job job = {.limits = &(Limits){.output_bytes = 0}, .cases = &run, .case_count = 1};
    typedef struct {
        LogHeader header;
        Record record;
        int visit;
    } Log;
    const Log logs[] = {
        {{1, 1, 0, 0}, {.ending = END_RETURNED, .visit_count = 1}, 1},
        {{2, 1, 0, 0}, {.ending = END_RETURNED, .visit_count = 1}, 1},
        {{1, 1, 0, 0}, {.ending = END_RETURNED, .visit_count = 1}, 2},
        {{1, 1, 0, 0}, {.ending = END_RETURNED, .visit_count = 2}, 1},
        {{1, 1, 0, 0}, {.ending = END_RETURNED, .answer_length = -1}, 1},
        {{1, 1, 0, 0}, {.ending = END_RETURNED, .output_length = 1}, 1},
        {{1, 1, 0, 0}, {.ending = END_COUNT}, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++) {
        g_autoptr(GPtrArray) traces = traces_new();
        log_read(&job, &logs[i], sizeof logs[i], traces);
        assert_int_equal(traces->len, 1);
        assert_int_equal(((Trace *)g_ptr_array_index(traces, 0))->ending,
                         i == 0 ? END_RETURNED : END_TAMPERED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spells_out_bytes_that_a_reader_would_act_on),
        cmocka_unit_test(tells_a_stub_from_a_start),
        cmocka_unit_test(reads_answers_as_students_type_them),
        cmocka_unit_test(has_ten_questions_and_no_favourite_letter),
        cmocka_unit_test(refuses_a_bad_course_with_its_line_and_cause),
        cmocka_unit_test(has_a_lesson_for_every_finding),
        cmocka_unit_test(ties_each_of_memchecks_complaints_to_its_case_and_line),
        cmocka_unit_test(believes_nothing_in_a_visit_log),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* pathgrade similar. The class in tests/corpus/class/ is model-written: a hundred programs, each
 * from scratch, and disguised copies of some. */
#include "base/each.h"
#include "support/class.h"

/* Only the text is compared here, so the results are laid out without grading anything. */
static void add_student(const char *results, const char *name, const char *source) {
    const char *state = ".pathgrade/state.json";
    if (!g_file_test(text("%s/%s", results, state), G_FILE_TEST_EXISTS)) {
        write_file(results, state, "{\"format\": 3, \"scores\": {\"nobody\": null}}");
    }
    edit_file(results, state, "}}", text(", \"%s\": 0}}", name));

    write_file(results, text(".pathgrade/results/%s.json", name),
               text("{\"format\": 3, \"submission\": \"%s\", \"exercises\": [{\"name\": \"bfs\", "
                    "\"file\": \"bfs.c\"}]}",
                    name));
    write_file(results, text("%s/files/bfs.c", name), source);
}

static const char *student_in(json_t *pair, size_t index) {
    return json_string_value(json_array_get(json_object_get(pair, "students"), index));
}

TEST(the_copies_are_the_top_pairs_and_stubs_pair_with_nobody) {
    char *results = new_folder();
    GPtrArray *paths = files_matching("tests/corpus/class/*.c");
    size_t copies = files_matching("tests/corpus/class/copy-*.c")->len;
    FOR_EACH (char, path, paths) {
        add_student(results, replaced(strrchr(path, '/') + 1, ".c", ""), read_file(path));
    }
    add_student(results, "stub1", read_file("exercises/bfs.c"));
    add_student(results, "stub2", read_file("exercises/bfs.c"));

    Run run = PATHGRADE("similar", results, "--format=json");
    assert_true(copies >= 10);
    assert_lacks(run.out, "stub");
    for (size_t i = 0; i < copies; i++) {
        json_t *pair = json_array_get(json_object_get(run.json, "pairs"), i);
        assert_string_equal(student_in(pair, 0), text("copy-of-%s", student_in(pair, 1)));
    }
}

TEST(the_reference_and_earlier_terms_are_compared_too) {
    char *results = new_folder();
    char *earlier = new_folder();
    add_student(results, "ann", replaced(read_file("reference/bfs.c"), "frontier", "todo"));
    add_student(results, "bob",
                text("/* <script> */\n%s", read_file("tests/corpus/class/copy-of-s030.c")));
    add_student(earlier, "old", read_file("tests/corpus/class/s030.c"));

    Run run = PATHGRADE("similar", results, "--earlier", earlier, "--format=json");
    assert_int_equal(json_array_size(json_object_get(run.json, "pairs")), 0);
    assert_string_equal(
        student_in(json_array_get(json_object_get(run.json, "reference_pairs"), 0), 0), "ann");
    assert_string_equal(
        student_in(json_array_get(json_object_get(run.json, "earlier_pairs"), 0), 1), "old");

    PATHGRADE("similar", results, "--earlier", earlier);
    assert_contains(read_file(text("%s/similar.html", results)), "<mark>");
    assert_contains(read_file(text("%s/similar.html", results)), "/* &lt;script&gt; */");

    char *export = new_folder();
    PATHGRADE("similar", results, "--export", export);
    assert_string_equal(read_file(text("%s/base/bfs.c", export)), read_file("exercises/bfs.c"));
    assert_contains(read_file(text("%s/submissions/ann/bfs.c", export)), "todo");
}

TEST(the_same_wrong_visits_are_shown_and_no_score_changes) {
    char *class = new_folder();
    char *out = text("%s/out", new_folder());
    const char *right = read_file("reference/bfs.c");
    const char *wrong = replaced(right, "for (int i = 0; i < graph_degree",
                                 "for (int i = node % 5 == 3; i < graph_degree");
    write_file(class, "ann/bfs.c", wrong);
    write_file(class, "bob/bfs.c", wrong);
    write_file(class, "cat/bfs.c", right);
    PATHGRADE("batch", class, "--out", out, "--no-memcheck");
    const char *grades = read_file(text("%s/grades.csv", out));

    json_t *pairs = json_object_get(PATHGRADE("similar", out, "--format=json").json, "pairs");
    assert_string_equal(student_in(json_array_get(pairs, 0), 1), "bob");
    assert_true(json_array_size(json_object_get(json_array_get(pairs, 0), "same_wrong_visits")) >=
                3);
    assert_int_equal(
        json_array_size(json_object_get(json_array_get(pairs, 1), "same_wrong_visits")), 0);
    assert_string_equal(read_file(text("%s/grades.csv", out)), grades);
}

TEST(copies_make_one_group_and_a_file_that_all_have_counts_for_nothing) {
    GPtrArray *programs = files_matching("tests/corpus/correct/*/bfs.c");
    char *class = new_folder();
    char *out = new_out();
    assert_true(programs->len >= 6);

    for (int i = 0; i < 9; i++) {
        write_file(class, text("s%d/bfs.c", i),
                   read_file(programs->pdata[i < 3    ? 0
                                             : i == 8 ? 1
                                                      : i - 2]));
        write_file(class, text("s%d/pqueue.c", i),
                   read_file("tests/corpus/students/unsorted-array-pqueue/pqueue.c"));
    }
    BATCH(class, out, "--no-memcheck", "--course",
          course_with("assignments: [{name: week, exercises: [bfs, pqueue]}]\n"),
          "--assignment=week");

    char *said = flattened(PATHGRADE("similar", out).out);
    assert_contains(said, "3 students have an identical bfs.c: s0; s1; s2");
    assert_contains(said, "100% s3 and s8: bfs.c identical");
    assert_lacks(said, "pqueue");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_copies_are_the_top_pairs_and_stubs_pair_with_nobody),
        cmocka_unit_test(the_reference_and_earlier_terms_are_compared_too),
        cmocka_unit_test(the_same_wrong_visits_are_shown_and_no_score_changes),
        cmocka_unit_test(copies_make_one_group_and_a_file_that_all_have_counts_for_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

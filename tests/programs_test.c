/* Assignments in other shapes: whole programs, several files, and a course's own rules. */
#include "support/class.h"
#include "support/support.h"

#define EXAMPLE "docs/examples/programs"

/* The reference, with one change. */
static json_t *graded_with(const char *exercise, const char *old, const char *new) {
    char *folder = copy_of(EXAMPLE "/reference");
    edit_file(folder, text("%s.c", exercise), old, new);
    return exercise_in(GRADE(folder, "--course", EXAMPLE, "--only", exercise), exercise);
}

TEST(programs_in_other_styles_get_full_marks) {
    assert_int_equal(int_at(GRADE("tests/corpus/programs", "--course", EXAMPLE).json, "score"), 44);
}

TEST(a_wrong_output_is_shown_with_its_input) {
    json_t *graded =
        graded_with("maze", "#include <stdio.h>",
                    "#include <stdio.h>\n#define printf(...) (putchar('x'), printf(__VA_ARGS__))");
    assert_true(int_at(graded, "score") <= 4);
    assert_contains(json_text(graded), "\"expected\"");
    assert_losses_add_up(graded);
}

TEST(a_forbidden_call_is_named) {
    json_t *graded =
        graded_with("toposort", "return 0;\n}", "qsort(NULL, 0, 1, NULL);\nreturn 0;\n}");
    assert_false(has_full_marks(graded));
    assert_contains(json_text(graded), "qsort");
}

TEST(a_handout_of_programs_holds_no_generator_and_grades) {
    char *handout = new_out();
    succeed(PATHGRADE("handout", handout, "--course", EXAMPLE));
    assert_string_equal(SHELL(handout, "find . -name '*_generate*' -o -name '*_check.c'").out, "");
    assert_int_equal(
        int_at(GRADE("tests/corpus/programs", "--course", handout, "--no-memcheck").json, "score"),
        36);
}

TEST(a_new_program_exercise_verifies) {
    char *course = new_out();
    succeed(PATHGRADE("init", course, "--from=programs"));
    succeed(PATHGRADE("new", "sums", "--kind=program", "--course", course));
    assert_contains(succeed(PATHGRADE("verify", course)).out, "edits to the reference");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_in_other_styles_get_full_marks),
        cmocka_unit_test(a_wrong_output_is_shown_with_its_input),
        cmocka_unit_test(a_forbidden_call_is_named),
        cmocka_unit_test(a_handout_of_programs_holds_no_generator_and_grades),
        cmocka_unit_test(a_new_program_exercise_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

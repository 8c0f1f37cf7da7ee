/* Each host's bundle, run in the layout that the host documents. */
#include "support/class.h"

#include <sys/stat.h>
#include <unistd.h>

/* A right queue, a BFS that leaks, and one right answer. */
enum { SCORE = 4 + 10 + 1 };

static char *handed_in(void) {
    char *folder = new_folder();
    write_file(folder, "queue.c", read_file("reference/queue.c"));
    apply_patch("tests/corpus/wrong/memory-leak/bfs.patch", folder);
    write_file(folder, "answers.yaml", "1: B\n2: A\n");
    return folder;
}

/* Runs a host's command where pathgrade is installed, with or without a compiler that works. */
static Run on_host(const char *folder, const char *command, bool is_broken) {
    char *programs = keep(g_path_get_dirname(pathgrade_path()), g_free);
    return SHELL(folder,
                 text("unset MAKEFLAGS MAKELEVEL; export PATH=$0:$PATH %s; %s",
                      is_broken ? "PATHGRADE_CC=false" : "", command),
                 programs);
}

static json_t *json_file(const char *folder, const char *name) {
    json_t *json = COMMAND(((Launch){.folder = folder}), "cat", name).json;
    require(json != NULL, "%s is not JSON", name);
    return json;
}

static int sum_of(json_t *tests, const char *key) {
    int sum = 0;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        sum += int_at(json_array_get(tests, i), key);
    }
    return sum;
}

static json_t *autolab_scores(const char *bundle, bool is_broken) {
    char *job = new_folder();
    pack(handed_in(), text("%s/handin.tar.gz", job));
    succeed(SHELL(job, "cp \"$0/autograde.tar\" .; cp \"$0/autograde-Makefile\" Makefile", bundle));

    Run run = on_host(job, "make 2>&1", is_broken);
    assert_int_equal(run.status != 0, is_broken);
    write_file(job, "out", run.out);
    assert_contains(read_file(text("%s/out", job)), is_broken ? "no score" : "memory-leak");
    assert_true(is_broken || contains(read_file(text("%s/out", job)), "== stack: 0/4\nmissing"));
    return json_object_get(SHELL(job, "tail -n 1 out").json, "scores");
}

TEST(autolab_ends_with_a_score_for_each_problem_or_with_none) {
    char *bundle = text("%s/lab", new_folder());
    succeed(PATHGRADE("handout", "--autolab", bundle));
    const char *problems = read_file(text("%s/problems.txt", bundle));
    assert_int_equal(access(text("%s/image/pathgrade/grader/build.mk", bundle), R_OK), 0);

    json_t *scores = autolab_scores(bundle, false);
    assert_null(autolab_scores(bundle, true));
    const char *name = NULL;
    json_t *score = NULL;
    json_int_t total = 0;
    json_object_foreach (scores, name, score) {
        assert_contains(problems, text("%s ", name));
        total += json_integer_value(score);
    }

    assert_int_equal(json_object_size(scores), 12);
    assert_int_equal(total, SCORE);
}

TEST(prairielearn_gets_a_share_or_an_ungradable_submission) {
    char *bundle = text("%s/bundle", new_folder());
    char *grade = new_folder();
    succeed(PATHGRADE("handout", "--prairielearn", bundle));
    succeed(SHELL(grade, "cp -r \"$0/question/tests\" tests; cp -r \"$1\" student", bundle,
                  handed_in()));

    json_t *info = json_file(bundle, "question/info.json");
    const char *entry = string_at(json_object_get(info, "externalGradingOptions"), "entrypoint");
    const char *command = replaced(entry, "/grade", grade);
    assert_contains(read_file(text("%s/question/question.html", bundle)), "astar.c,answers.yaml");

    succeed(on_host("/", command, false));
    json_t *results = json_file(grade, "results/results.json");
    assert_true(json_is_true(json_object_get(results, "gradable")));
    assert_true(json_number_value(json_object_get(results, "score")) == SCORE / 100.0);
    assert_int_equal(sum_of(json_object_get(results, "tests"), "points"), SCORE);
    assert_int_equal(sum_of(json_object_get(results, "tests"), "max_points"), 100);

    succeed(on_host("/", command, true));
    results = json_file(grade, "results/results.json");
    assert_true(json_is_false(json_object_get(results, "gradable")));
    assert_null(json_object_get(results, "score"));
}

TEST(classroom50_gets_its_schema_from_a_bundle_that_may_be_public) {
    char *bundle = text("%s/bundle", new_folder());
    char *checkout = new_folder();
    succeed(PATHGRADE("handout", "--classroom50", bundle));
    assert_string_equal(SHELL(bundle, "find . -name reference -o -name 'reasons*'").out, "");
    succeed(SHELL(checkout, "cp -r \"$0\" exercises", handed_in()));

    const char *command =
        text("CLASSROOM=cs2 ASSIGNMENT=maze ASSIGNMENT_TYPE=individual OWNER=ann "
             "SUBMISSION_TAG=submit/1 COMMIT_URL=c RELEASE_URL=r python3 %s/autograder.py",
             bundle);
    succeed(on_host(checkout, command, false));
    json_t *result = json_file(checkout, "result.json");
    assert_int_equal(json_object_size(result), 13);
    assert_string_equal(string_at(result, "schema"), "classroom50/result/v1");
    assert_string_equal(string_at(result, "owner"), "ann");
    assert_string_equal(string_at(result, "review"), "c");
    assert_true(
        g_regex_match_simple("^\\d{4}-..-..T..:..:..Z$", string_at(result, "datetime"), 0, 0));

    /* A public bundle has no key, so the quiz is left out. */
    assert_int_equal(int_at(result, "score"), SCORE - 1);
    assert_int_equal(sum_of(json_object_get(result, "tests"), "score"), SCORE - 1);
    assert_int_equal(int_at(result, "max-score"), 90);
    assert_contains(read_file(text("%s/release-body.md", checkout)), "memory-leak");

    assert_int_not_equal(on_host(checkout, command, true).status, 0);
    assert_int_not_equal(access(text("%s/result.json", checkout), F_OK), 0);
}

TEST(gradescopes_metadata_is_closed_to_other_users) {
    char *root = new_folder();
    succeed(PATHGRADE("handout", "--gradescope", text("%s/bundle.zip", root)));
    succeed(
        SHELL(root, "unzip -q bundle.zip -d source; cp source/run_autograder .; mkdir submission"));
    succeed(SHELL(root, "install -D \"$0\" source/pathgrade/build/pathgrade", pathgrade_path()));
    succeed(SHELL(root, "chmod 755 .; install -m 644 /dev/null submission_metadata.json"));

    succeed(SHELL(root, "./run_autograder"));
    assert_string_equal(SHELL(root, "stat -c %a . source submission_metadata.json").out,
                        "700\n700\n600\n");
}

TEST(a_withheld_key_cannot_be_worked_out_from_a_hosts_score) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "reveal: true", "reveal: false");
    char *work = new_folder();

    for (const char *const *format = (const char *const[]){"autolab", "prairielearn", NULL};
         *format != NULL; format++) {
        write_file(work, "answers.yaml", "1: B\n");
        char *right = PATHGRADE("grade", work, "--course", course, "--format", *format).out;
        write_file(work, "answers.yaml", "1: C\n");
        assert_contains(right, "The quiz is not in this score");
        assert_string_equal(PATHGRADE("grade", work, "--course", course, "--format", *format).out,
                            right);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(autolab_ends_with_a_score_for_each_problem_or_with_none),
        cmocka_unit_test(prairielearn_gets_a_share_or_an_ungradable_submission),
        cmocka_unit_test(classroom50_gets_its_schema_from_a_bundle_that_may_be_public),
        cmocka_unit_test(a_withheld_key_cannot_be_worked_out_from_a_hosts_score),
        cmocka_unit_test(gradescopes_metadata_is_closed_to_other_users),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

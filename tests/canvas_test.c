/* `canvas pull` and `canvas push`, against tests/canvas/stand_in.py. */
#include "support/class.h"
#include "support/support.h"

#include <stdio.h>
#include <unistd.h>

#define TOKEN "7~stand-in-token"
#define CANVAS(...)                                                                                \
    PATHGRADE_WITH(((Launch){.setting = "CANVAS_TOKEN=" TOKEN}), "canvas", __VA_ARGS__)

/* Users 101 to 104 earn 1 to 4 of 100 points, and 105 sent nothing. The assignment has 50. */
typedef struct {
    char *page;
    char *pulled;
    char *out;
} Site;

/* The stand-in ends with this program, when its input closes. */
static Site start_site(void) {
    char *work = new_folder();
    for (int points = 1; points <= 4; points++) {
        write_file(work, text("s%d/answers.yaml", points), answers_worth(points));
    }
    SHELL(work, "mkdir s5");

    char *command[] = {"python3", "tests/canvas/stand_in.py", work, NULL};
    int input = -1;
    int output = -1;
    assert_true(g_spawn_async_with_pipes(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                                         &input, &output, NULL, NULL));

    char page[100] = "";
    assert_true(read(output, page, sizeof page - 1) > 0);
    return (Site){text("%s", g_strchomp(page)), new_out(), new_out()};
}

static json_t *control(Site site, const char *change) {
    char *url = replaced(site.page, "/courses/1/assignments/2", "/control");
    return succeed(
               COMMAND((Launch){0}, "curl", "--silent", "--noproxy", "*", "--data", change, url))
        .json;
}

static json_t *row_of(Site site, int user) {
    return json_object_get(json_object_get(control(site, "{}"), "rows"), text("%d", user));
}

/* Each user's grade, and their count of comments. */
static char *grades(Site site) {
    json_t *rows = json_object_get(control(site, "{}"), "rows");
    char *all = "";
    for (int user = 101; user <= 105; user++) {
        json_t *row = json_object_get(rows, text("%d", user));
        json_t *score = json_object_get(row, "entered_score");
        all = text("%s%s%s/%zu", all, user > 101 ? " " : "",
                   json_is_null(score) ? "-" : text("%g", json_number_value(score)),
                   json_array_size(json_object_get(row, "submission_comments")));
    }
    return all;
}

static void pull_and_grade(Site site) {
    succeed(CANVAS("pull", site.page, site.pulled));
    succeed(BATCH(site.pulled, site.out, "--late-penalty=1"));
}

TEST(a_round_posts_once_and_keeps_the_token_to_itself) {
    Site site = start_site();
    pull_and_grade(site);
    assert_contains(succeed(CANVAS("push", site.out)).out, "at once");
    assert_string_equal(grades(site), "-/0 -/0 -/0 -/0 -/0");

    succeed(CANVAS("push", site.out, "--yes", "--only=102"));
    assert_string_equal(grades(site), "-/0 1/1 -/0 -/0 -/0");
    succeed(CANVAS("push", site.out, "--yes"));
    assert_contains(succeed(CANVAS("push", site.out, "--yes")).out, "0 posted, 4 already there");
    assert_string_equal(grades(site), "0.5/1 1/1 1.5/1 2/1 -/0");
    assert_contains(json_text(row_of(site, 101)), "Recorded score: 1/100");

    assert_contains(CANVAS("pull", site.page, site.pulled).out, "0 new files");
    assert_int_equal(int_at(control(site, "{}"), "downloads"), 4);
    assert_int_equal(int_at(control(site, "{}"), "leaks"), 0);
    assert_int_equal(
        COMMAND((Launch){0}, "grep", "-rE", text("%s|verifier", TOKEN), site.pulled, site.out)
            .status,
        1);
}

TEST(a_push_undoes_no_decision) {
    Site site = start_site();
    pull_and_grade(site);
    control(site, "{\"user_id\": 101, \"excused\": true}");
    control(site, "{\"user_id\": 102, \"entered_score\": 40}");
    control(site, "{\"user_id\": 103, \"attempt\": 2}");

    Run run = succeed(CANVAS("push", site.out, "--yes"));
    assert_string_equal(grades(site), "-/0 40/0 -/0 2/1 -/0");
    assert_contains(run.out, "left: excused");
    assert_contains(run.out, "did not write");
    assert_contains(run.out, "handed in again");

    /* Our own grade gives way to a new one, and one who sent nothing may be given a score. */
    write_file(site.out, "overrides.yaml",
               "login104: {adjust: +2}\nlogin105: {score: 80, reason: oral}\n");
    succeed(BATCH(site.pulled, site.out));
    succeed(CANVAS("push", site.out, "--yes"));
    assert_string_equal(grades(site), "-/0 40/0 -/0 3/2 40/1");
}

TEST(a_groups_grade_goes_only_where_it_may) {
    Site site = start_site();
    control(site, "{\"user_id\": 101, \"group\": {\"id\": 9}}");
    control(site, "{\"user_id\": 102, \"group\": {\"id\": 9}}");
    pull_and_grade(site);
    assert_contains(CANVAS("push", site.out, "--yes").out, "a group one grade");
    assert_string_equal(grades(site), "-/0 -/0 1.5/1 2/1 -/0");

    write_file(site.out, "overrides.yaml", "s1: {adjust: +1}\n");
    succeed(BATCH(site.pulled, site.out));
    succeed(CANVAS("push", site.out, "--yes"));
    assert_string_equal(grades(site), "1/1 1/1 1.5/1 2/1 -/0");
}

TEST(lateness_is_by_each_students_own_date_and_is_charged_once) {
    Site site = start_site();
    control(site,
            "{\"user_id\": 103, \"late\": true, \"cached_due_date\": \"2026-04-25T10:00:00Z\"}");
    control(site, "{\"user_id\": 104, \"late_policy_status\": \"extended\", \"cached_due_date\": "
                  "\"2026-04-25T10:00:00Z\"}");
    pull_and_grade(site);
    assert_cell(site.out, "s3", "score", "1");
    assert_cell(site.out, "s4", "score", "4");

    control(site, "{\"late_policy\": true}");
    assert_contains(CANVAS("push", site.out).out, "charges for lateness too");
    pull_and_grade(site);
    assert_cell(site.out, "s3", "score", "3");
}

TEST(faults_at_random_moments_double_nothing) {
    Site site = start_site();
    control(site, "{\"faults\": 0.25}");
    pull_and_grade(site);
    succeed(CANVAS("push", site.out, "--yes"));
    assert_string_equal(grades(site), "0.5/1 1/1 1.5/1 2/1 -/0");
}

TEST(each_failure_has_its_message_and_gives_no_zero) {
    Site site = start_site();
    assert_contains(PATHGRADE_WITH(((Launch){.setting = "CANVAS_TOKEN=old"}), "canvas", "pull",
                                   site.page, site.pulled)
                        .err,
                    "has expired");
    assert_contains(
        CANVAS("pull", replaced(site.page, "assignments/2", "assignments/3"), site.pulled).err,
        "not found");
    assert_contains(
        CANVAS("pull", "http://canvas.invalid/courses/1/assignments/2", site.pulled).err,
        "Plain http");

    control(site, "{\"foreign_links\": true, \"locked\": [0]}");
    assert_contains(CANVAS("pull", site.page, site.pulled).err, "another host");
    assert_contains(BATCH(site.pulled, site.out).err, "did not finish");
    assert_int_equal(int_at(control(site, "{\"foreign_links\": false}"), "leaks"), 0);

    assert_contains(CANVAS("pull", site.page, site.pulled).out, "locked");
    BATCH(site.pulled, site.out);
    assert_cell(site.out, "s1", "score", "");
    succeed(CANVAS("push", site.out, "--yes"));
    assert_string_equal(grades(site), "-/0 1/1 1.5/1 2/1 -/0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_posts_once_and_keeps_the_token_to_itself),
        cmocka_unit_test(a_push_undoes_no_decision),
        cmocka_unit_test(a_groups_grade_goes_only_where_it_may),
        cmocka_unit_test(lateness_is_by_each_students_own_date_and_is_charged_once),
        cmocka_unit_test(faults_at_random_moments_double_nothing),
        cmocka_unit_test(each_failure_has_its_message_and_gives_no_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

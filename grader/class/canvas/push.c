#include "class/canvas/push.h"

#include "base/fields.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "class/canvas/api.h"
#include "class/canvas/pulled.h"
#include "class/history.h"

#include <stdio.h>
#include <string.h>

/* A comment ends in this and a digest, so that a second push knows it. */
#define SIGNATURE "pathgrade #"

enum { MOST_TRIES = 4, DIGEST_DIGITS = 10 };

typedef struct {
    Canvas *canvas;
    const char *results;
    Push *push;
    const json_t *grades; /* by user, as batch left them */
    double points;
    bool charges_lateness;
    json_t *groups;   /* a group's id to its users */
    json_t *group_of; /* a user to their group's id */
} Pusher;

static bool note_group(void *data, json_t *submission, GError **error G_GNUC_UNUSED) {
    const Pusher *pusher = data;
    g_autofree char *group =
        g_strdup_printf("%lld", canvas_id(json_object_get(submission, "group"), "id"));
    g_autofree char *user = g_strdup_printf("%lld", canvas_id(submission, "user_id"));
    if (g_str_equal(group, "0")) {
        return true;
    }

    if (json_object_get(pusher->groups, group) == NULL) {
        json_object_set_new(pusher->groups, group, json_array());
    }
    json_array_append_new(json_object_get(pusher->groups, group), json_string(user));
    json_object_set_new(pusher->group_of, user, json_string(group));
    return true;
}

/* Everyone whom a grade for this user reaches. */
static json_t *reached_with(const Pusher *pusher, const char *user) {
    json_t *members = json_object_get(pusher->groups, json_text_at(pusher->group_of, user));
    return members != NULL ? json_incref(members) : json_pack("[s]", user);
}

static double score_of(const Pusher *pusher, const json_t *grade) {
    return round(json_number_value(json_object_get(grade, "share")) * pusher->points * 100) / 100;
}

/* What was sent, before Canvas's own late policy. NAN if there is no grade. */
static double entered_score(const json_t *row) {
    const json_t *score = json_object_get(
        row, json_object_get(row, "entered_score") != NULL ? "entered_score" : "score");
    return json_is_number(score) ? json_number_value(score) : NAN;
}

static bool has_score(const json_t *row, double score) {
    return fabs(entered_score(row) - score) < 0.005;
}

static json_t *read_row(const Pusher *pusher, const char *user, GError **error) {
    g_autofree char *url = g_strdup_printf("%s/submissions/%s?include%%5B%%5D=submission_comments",
                                           pusher->canvas->assignment, user);
    return canvas_ask(pusher->canvas, "GET", url, NULL, error);
}

static char *sent_path(const Pusher *pusher, const char *user) {
    return g_build_filename(pusher->results, ".pathgrade", "pushed", user, NULL);
}

/* The grades that we sent for a user, as class/history.h has them. */
static json_t *load_sent(const Pusher *pusher, const char *user) {
    g_autofree char *path = sent_path(pusher, user);
    json_auto_t *stored = json_load_file(path, 0, NULL);
    return json_is_array(stored) ? json_incref(stored) : json_array();
}

static bool save_sent(const Pusher *pusher, const char *user, const json_t *sent, GError **error) {
    g_autofree char *path = sent_path(pusher, user);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = json_dumps(sent, 0);
    return folder_make(folder, 0777, error) && file_replace(path, text, strlen(text), error);
}

/* Why this row must not be given the score, or NULL. */
static const char *objection(const Pusher *pusher, const char *user, const json_t *row,
                             double score) {
    const json_t *grade = json_object_get(pusher->grades, user);
    json_auto_t *sent = load_sent(pusher, user);
    bool is_ours = sent_holds(sent, entered_score(row));

    if (grade == NULL) {
        return "they are not in these results";
    }
    if (json_text_at(grade, "held") != NULL) {
        return json_text_at(grade, "held");
    }
    if (canvas_id(row, "attempt") != canvas_id(grade, "attempt")) {
        return "work was handed in again since the pull";
    }
    if (pusher->charges_lateness && json_is_true(json_object_get(grade, "is_charged"))) {
        return "Canvas now charges for lateness too. Pull and grade again";
    }
    if (score_of(pusher, grade) != score) {
        return "their score differs, and Canvas gives a group one grade";
    }

    bool may_replace = is_ours || pusher->push->replaces ||
                       json_is_true(json_object_get(grade, "is_set_by_staff"));
    return isnan(entered_score(row)) || has_score(row, score) || may_replace
               ? NULL
               : "Canvas has a grade that pathgrade did not write";
}

/* Reads each row that the grade would reach. Sets `why` if one stands in the way. */
static bool check_reached(const Pusher *pusher, const char *user, const json_t *own, double score,
                          char **why, GError **error) {
    json_auto_t *members =
        has_score(own, score) ? json_pack("[s]", user) : reached_with(pusher, user);

    FOR_EACH_JSON (item, members) {
        const char *member = json_string_value(item);
        bool is_own = g_str_equal(member, user);
        json_auto_t *row = is_own ? json_incref((json_t *)own) : read_row(pusher, member, error);
        if (row == NULL) {
            return false;
        }

        /* Canvas passes over a teammate who is excused. */
        const char *excuse = is_own ? "excused" : NULL;
        const char *found = json_is_true(json_object_get(row, "excused"))
                                ? excuse
                                : objection(pusher, member, row, score);
        if (found != NULL && (*why == NULL || is_own)) {
            g_free(*why);
            *why = is_own ? g_strdup(found)
                          : g_strdup_printf("for user %s of their group, %s", member, found);
        }
    }
    return true;
}

static char *comment_for(const json_t *grade) {
    const char *words = json_text_at(grade, "comment");
    g_autofree char *all = g_strdup_printf("%s\n%lld", words, canvas_id(grade, "attempt"));
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return g_strdup_printf("%s\n" SIGNATURE "%.*s", words, DIGEST_DIGITS, digest);
}

/* Whether it is the latest of ours. */
static bool has_comment(const json_t *row, const char *comment) {
    const char *latest = "";
    json_int_t latest_id = 0;

    FOR_EACH_JSON (item, json_object_get(row, "submission_comments")) {
        const char *text = json_text_at(item, "comment");
        if (text != NULL && strstr(text, SIGNATURE) != NULL && canvas_id(item, "id") >= latest_id) {
            latest = text;
            latest_id = canvas_id(item, "id");
        }
    }
    return strstr(latest, g_strrstr(comment, SIGNATURE)) != NULL;
}

static bool add_comment(const Pusher *pusher, const char *url, const json_t *grade, GString *form,
                        GError **error) {
    g_autofree char *comment = comment_for(grade);
    g_autofree char *escaped = g_uri_escape_string(comment, NULL, FALSE);
    g_string_append_printf(form, "&comment%%5Btext_comment%%5D=%s", escaped);
    if (canvas_id(grade, "attempt") > 0) {
        g_string_append_printf(form, "&comment%%5Battempt%%5D=%lld", canvas_id(grade, "attempt"));
    }
    if (json_text_at(grade, "folder") == NULL) {
        return true;
    }

    g_autofree char *report =
        g_build_filename(pusher->results, json_text_at(grade, "folder"), "report.html", NULL);
    json_int_t file = canvas_upload(pusher->canvas, url, report, error);
    g_string_append_printf(form, "&comment%%5Bfile_ids%%5D%%5B%%5D=%lld", file);
    return file != 0;
}

static bool write_row(const Pusher *pusher, const char *user, const json_t *row, GError **error) {
    const json_t *grade = json_object_get(pusher->grades, user);
    double score = score_of(pusher, grade);
    g_autofree char *url = g_strdup_printf("%s/submissions/%s", pusher->canvas->assignment, user);
    g_autofree char *comment = comment_for(grade);
    g_autoptr(GString) form = g_string_new("prefer_points_over_scheme=true");

    if (!has_comment(row, comment) && !add_comment(pusher, url, grade, form, error)) {
        return false;
    }

    /* This comes before the request, so that a run that is killed still knows its own grade. */
    json_auto_t *members = has_score(row, score) ? json_array() : reached_with(pusher, user);
    FOR_EACH_JSON (member, members) {
        json_auto_t *sent = load_sent(pusher, json_string_value(member));
        sent_add(sent, score);
        if (!save_sent(pusher, json_string_value(member), sent, error)) {
            return false;
        }
    }
    if (!has_score(row, score)) {
        g_string_append_printf(form, "&submission%%5Bposted_grade%%5D=%.10g", score);
    }

    json_auto_t *reply = canvas_ask(pusher->canvas, "PUT", url, form->str, error);
    json_auto_t *after = reply != NULL ? read_row(pusher, user, error) : NULL;
    if (after == NULL) {
        return false;
    }
    if (!has_score(after, score)) {
        return fail_system(error, "%g was sent, and Canvas has %g", score, entered_score(after));
    }

    /* Canvas has this grade now, so the ones before it are forgotten. */
    json_auto_t *sent = load_sent(pusher, user);
    sent_holds(sent, score);
    sent_add(sent, score);
    return save_sent(pusher, user, sent, error);
}

static void print_line(const json_t *grade, const char *user, double present, double score,
                       const char *outcome) {
    g_autofree char *name = text_safe_line(json_text_at(grade, "name"));
    g_autofree char *before = isnan(present) ? g_strdup("-") : text_points(present);
    g_autofree char *after =
        json_text_at(grade, "held") != NULL ? g_strdup("-") : text_points(score);
    g_autofree char *words = text_safe_line(outcome);

    printf("%-9s %-28s %7s %7s  %s\n", user, name, before, after, words);
    (void)fflush(stdout);
}

static bool try_student(const Pusher *pusher, const char *user, GError **error) {
    const json_t *grade = json_object_get(pusher->grades, user);
    double score = score_of(pusher, grade);
    g_autofree char *comment = comment_for(grade);
    g_autofree char *why = NULL;
    json_auto_t *row = read_row(pusher, user, error);

    if (row == NULL || !check_reached(pusher, user, row, score, &why, error)) {
        return false;
    }
    if (why != NULL) {
        g_autofree char *outcome = g_strconcat("left: ", why, NULL);
        print_line(grade, user, entered_score(row), score, outcome);
        pusher->push->left++;
        return true;
    }
    if (has_score(row, score) && has_comment(row, comment)) {
        pusher->push->unchanged++;
        return true;
    }
    if (pusher->push->writes && !write_row(pusher, user, row, error)) {
        return false;
    }

    print_line(grade, user, entered_score(row), score,
               pusher->push->writes ? "posted" : "would be posted");
    pusher->push->changed++;
    return true;
}

/* A request that was cut may have been carried out, so each try begins by reading the row. */
static bool push_student(const Pusher *pusher, const char *user, GError **error) {
    g_autoptr(GError) cause = NULL;

    for (int tries = 0;
         tries == 0 || (tries < MOST_TRIES && pusher->canvas->was_cut && !pusher->canvas->is_lost);
         tries++) {
        g_clear_error(&cause);
        if (try_student(pusher, user, &cause)) {
            return true;
        }
    }
    if (pusher->canvas->is_lost) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }

    const json_t *grade = json_object_get(pusher->grades, user);
    g_autofree char *outcome = g_strconcat("FAILED: ", cause->message, NULL);
    print_line(grade, user, NAN, score_of(pusher, grade), outcome);
    pusher->push->failed++;
    return true;
}

static bool read_assignment(Pusher *pusher, GError **error) {
    json_auto_t *assignment = canvas_assignment(pusher->canvas, error);
    if (assignment == NULL) {
        return false;
    }

    const char *type = json_text_at(assignment, "grading_type");
    pusher->points = json_number_value(json_object_get(assignment, "points_possible"));
    pusher->charges_lateness = json_is_true(json_object_get(assignment, "charges_lateness"));
    bool grades_groups =
        !json_is_true(json_object_get(assignment, "grade_group_students_individually"));
    if (pusher->points <= 0 || g_strcmp0(type, "pass_fail") == 0 ||
        g_strcmp0(type, "not_graded") == 0) {
        return fail_input(error, "this assignment takes no points in Canvas, or only pass and "
                                 "fail. Give it points there");
    }

    printf("Scores are out of %g. %s\n\n%-9s %-28s %7s %7s\n", pusher->points,
           json_is_true(json_object_get(assignment, "post_manually"))
               ? "Grades and comments stay hidden until you post them in Canvas, except for "
                 "students whose grade was posted before."
               : "Students will see each grade and comment at once.",
           "user", "student", "Canvas", "ours");
    return !grades_groups || canvas_each_submission(pusher->canvas, "&include%5B%5D=group",
                                                    note_group, pusher, error);
}

bool canvas_push(const char *results, Push *push, GError **error) {
    g_autofree char *path = g_build_filename(results, GRADES_TO_POST, NULL);
    json_auto_t *whole = json_load_file(path, 0, NULL);
    if (json_integer_value(json_object_get(whole, "format")) != PULLED_FORMAT ||
        json_text_at(whole, "page") == NULL) {
        return fail_input(error,
                          "%s holds no finished results of a folder from \"pathgrade canvas pull\"",
                          results);
    }

    g_autoptr(Canvas) canvas = canvas_open(json_text_at(whole, "page"), error);
    json_auto_t *groups = json_object();
    json_auto_t *group_of = json_object();
    json_t *grades = json_object_get(whole, "grades");
    Pusher pusher = {.canvas = canvas,
                     .results = results,
                     .push = push,
                     .grades = grades,
                     .groups = groups,
                     .group_of = group_of};
    if (canvas == NULL || !read_assignment(&pusher, error)) {
        return false;
    }

    const char *user = NULL;
    json_t *grade = NULL;
    json_object_foreach (grades, user, grade) {
        bool is_wanted = push->only == NULL || g_str_equal(push->only, user) ||
                         text_same_name(push->only, json_text_at(grade, "name"));
        if (is_wanted && !push_student(&pusher, user, error)) {
            return false;
        }
    }
    return push->only == NULL || push->changed + push->unchanged + push->left + push->failed > 0 ||
           fail_input(error, "nobody in these results is \"%s\"", push->only);
}

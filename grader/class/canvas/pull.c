#include "class/canvas/pull.h"

#include "base/fields.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "class/canvas/api.h"
#include "class/canvas/pulled.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    Canvas *canvas;
    const char *folder;
    Pull *pull;
    json_t *users; /* their ids */
} Puller;

static bool save_json(const char *folder, const char *name, const json_t *whole, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = json_dumps(whole, JSON_INDENT(1));
    return folder_make(folder, 0777, error) && file_replace(path, text, strlen(text), error);
}

static bool fetch(const Puller *puller, const json_t *attachment, const char *path,
                  GError **error) {
    const json_t *size = json_object_get(attachment, "size");
    const char *url = json_text_at(attachment, "url");
    struct stat about;

    if (stat(path, &about) == 0) {
        puller->pull->unchanged++;
        return true;
    }
    if (url == NULL || url[0] == '\0') {
        return fail_input(error, "Canvas has locked it");
    }

    g_autoptr(HttpReply) reply =
        canvas_send(puller->canvas, (HttpRequest){.method = "GET", .url = url}, error);
    if (reply != NULL && json_is_integer(size) &&
        json_integer_value(size) != (json_int_t)reply->body->len) {
        return fail_system(error, "%zu bytes came, and not the %lld that Canvas lists",
                           reply->body->len, json_integer_value(size));
    }

    g_autofree char *folder = g_path_get_dirname(path);
    bool saved = reply != NULL && folder_make(folder, 0777, error) &&
                 file_replace(path, reply->body->str, reply->body->len, error);
    puller->pull->fetched += saved;
    return saved;
}

/* A file that cannot be fetched is listed all the same, so that batch gives no score without it. */
static bool add_attempt(const Puller *puller, json_t *student, const json_t *attempt,
                        GError **error) {
    json_t *files = json_array();
    json_array_append_new(json_object_get(student, "attempts"),
                          json_pack("{s:O*, s:O*, s:o}", "attempt",
                                    json_object_get(attempt, "attempt"), "submitted_at",
                                    json_object_get(attempt, "submitted_at"), "files", files));

    FOR_EACH_JSON (attachment, json_object_get(attempt, "attachments")) {
        const char *shown = json_text_at(attachment, "display_name");
        json_t *file = json_pack("{s:I, s:s}", "id", canvas_id(attachment, "id"), "name",
                                 shown != NULL ? shown : "file");
        json_array_append_new(files, file);

        g_autofree char *path =
            pulled_file_path(puller->folder, canvas_id(student, "user_id"), file);
        g_autoptr(GError) cause = NULL;
        if (fetch(puller, attachment, path, &cause)) {
            continue;
        }
        if (puller->canvas->is_lost) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        texts_add(puller->pull->failures, "%s, %s: %s", json_text_at(student, "name"),
                  json_text_at(file, "name"), cause->message);
    }
    return true;
}

static bool take_submission(void *data, json_t *submission, GError **error) {
    static const char *const kept[] = {
        "user_id",      "attempt",      "submitted_at",       "cached_due_date",
        "late",         "seconds_late", "late_policy_status", "excused",
        "entered_score"};
    const Puller *puller = data;
    const json_t *user = json_object_get(submission, "user");
    json_int_t id = canvas_id(submission, "user_id");
    if (id <= 0) {
        return fail_input(
            error, "Canvas hides who the students are, as it does in an anonymous assignment");
    }

    g_autofree char *number = g_strdup_printf("%lld", id);
    const char *name = json_text_at(user, "name");
    json_auto_t *student =
        json_pack("{s:s, s:s*, s:s*, s:I, s:[]}", "name", name != NULL ? name : number, "login_id",
                  json_text_at(user, "login_id"), "sis_user_id", json_text_at(user, "sis_user_id"),
                  "group", canvas_id(json_object_get(submission, "group"), "id"), "attempts");
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
        json_object_set(student, kept[i], json_object_get(submission, kept[i]));
    }

    /* The history may lack the present attempt, and may hold one attempt twice. */
    json_auto_t *attempts = json_object();
    json_auto_t *history = json_array();
    json_array_extend(history, json_object_get(submission, "submission_history"));
    json_array_append(history, submission);
    FOR_EACH_JSON (attempt, history) {
        const char *time = json_text_at(attempt, "submitted_at");
        if (time != NULL &&
            json_object_get(json_object_get(attempts, time), "attachments") == NULL) {
            json_object_set(attempts, time, attempt);
        }
    }

    const char *time = NULL;
    json_t *attempt = NULL;
    json_object_foreach (attempts, time, attempt) {
        if (!add_attempt(puller, student, attempt, error)) {
            return false;
        }
    }

    json_array_append_new(puller->users, json_integer(id));
    puller->pull->students++;
    if (puller->pull->progress != NULL) {
        puller->pull->progress(puller->pull->students, puller->pull->fetched);
    }

    g_autofree char *folder = g_build_filename(puller->folder, number, NULL);
    return save_json(folder, PULLED_STUDENT, student, error);
}

static bool check_folder(const char *folder, const char *assignment, GError **error) {
    json_auto_t *before = pulled_index(folder);
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);

    if (before == NULL) {
        return names == NULL || names->len == 0 ||
               fail_input(error, "%s holds other things. Give a new or empty folder", folder);
    }
    return g_strcmp0(json_text_at(before, "assignment"), assignment) == 0 ||
           fail_input(error, "%s holds another assignment. Give a new folder", folder);
}

bool canvas_pull(const char *page, const char *folder, Pull *pull, GError **error) {
    g_autoptr(Canvas) canvas = canvas_open(page, error);
    json_auto_t *assignment = canvas != NULL && check_folder(folder, canvas->assignment, error)
                                  ? canvas_assignment(canvas, error)
                                  : NULL;
    if (assignment == NULL) {
        return false;
    }

    g_autofree char *plain_page = g_strndup(page, strcspn(page, "?#"));
    json_auto_t *index = json_pack("{s:i, s:s, s:s, s:O}", "format", PULLED_FORMAT, "page",
                                   plain_page, "assignment", canvas->assignment, "charges_lateness",
                                   json_object_get(assignment, "charges_lateness"));
    json_auto_t *before = pulled_index(folder);
    json_auto_t *users = json_array();
    Puller puller = {canvas, folder, pull, users};

    /* The list of users comes last, and marks the pull as whole. */
    return (before != NULL || save_json(folder, PULLED_INDEX, index, error)) &&
           canvas_each_submission(
               canvas, "&include%5B%5D=submission_history&include%5B%5D=user&include%5B%5D=group",
               take_submission, &puller, error) &&
           json_object_set(index, "users", users) == 0 &&
           save_json(folder, PULLED_INDEX, index, error);
}

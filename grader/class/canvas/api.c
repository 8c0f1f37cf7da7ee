#include "class/canvas/api.h"

#include "base/fields.h"
#include "base/json.h"
#include "base/text.h"

#include <string.h>
#include <sys/stat.h>

enum {
    MOST_REDIRECTS = 10,
    MOST_FAULTS = 4,
    MOST_THROTTLES = 12,
    FIRST_WAIT_MS = 100,
    LONGEST_WAIT_MS = 30000
};

Canvas *canvas_open(const char *page, GError **error) {
    g_auto(GStrv) parts =
        text_match("^([a-z]+://[^/]+)/courses/([\\d~]+)/assignments/([\\d~]+)(?:[/?#].*)?$", page);
    g_autofree char *origin = parts != NULL ? url_origin(page) : NULL;
    const char *given = g_getenv("CANVAS_TOKEN");
    g_auto(GStrv) token = text_match("^\\s*([!-~]+)\\s*$", given != NULL ? given : "");

    if (origin == NULL) {
        return fail_input(
            error, "give the assignment's page, as in https://HOST/courses/12/assignments/34. "
                   "Plain http is for this machine alone");
    }
    if (token == NULL) {
        return fail_input(
            error,
            "set CANVAS_TOKEN to an access token. You make one in Canvas under Account, Settings");
    }

    Http *http = http_open(error);
    if (http == NULL) {
        return NULL;
    }

    Canvas *canvas = g_new(Canvas, 1);
    *canvas = (Canvas){.http = http,
                       .token = g_intern_string(token[1]),
                       .origin = g_steal_pointer(&origin),
                       .course = g_strdup_printf("%s/api/v1/courses/%s", parts[1], parts[2])};
    canvas->assignment = g_strdup_printf("%s/assignments/%s", canvas->course, parts[3]);
    return canvas;
}

void canvas_close(Canvas *canvas) {
    http_close(canvas->http);
    g_free(canvas->origin);
    g_free(canvas->course);
    g_free(canvas->assignment);
    g_free(canvas);
}

json_int_t canvas_id(const json_t *object, const char *key) {
    const char *text = json_text_at(object, key);
    return text != NULL ? g_ascii_strtoll(text, NULL, 10)
                        : json_integer_value(json_object_get(object, key));
}

static bool is_throttled(const HttpReply *reply) {
    return reply->status == 429 ||
           (reply->status == 403 && strstr(reply->body->str, "Rate Limit Exceeded") != NULL);
}

static HttpReply *send_patiently(Canvas *canvas, HttpRequest request) {
    for (int tries = 1;; tries++) {
        HttpReply *reply = http_send(canvas->http, request);
        canvas->last_status = reply->status;
        canvas->was_cut = reply->may_pass || reply->status >= 500;

        bool may_repeat =
            canvas->was_cut && !g_str_equal(request.method, "PUT") && tries <= MOST_FAULTS;
        if (!may_repeat && !(is_throttled(reply) && tries <= MOST_THROTTLES)) {
            return reply;
        }
        reply_free(reply);
        g_usleep(1000UL * (gulong)MIN(FIRST_WAIT_MS << (tries - 1), LONGEST_WAIT_MS));
    }
}

/* Canvas has three shapes of error. */
static char *words_of(const Canvas *canvas, const HttpReply *reply) {
    json_auto_t *whole = json_loadb(reply->body->str, reply->body->len, 0, NULL);
    const char *listed =
        json_text_at(json_array_get(json_object_get(whole, "errors"), 0), "message");
    const char *plain =
        json_text_at(whole, json_object_get(whole, "error") != NULL ? "error" : "message");
    g_autoptr(GString) words = g_string_new(listed != NULL ? listed : plain);

    g_string_replace(words, canvas->token, "(the token)", 0);
    g_string_truncate(words, MIN(words->len, 200));
    return text_safe_line(words->str);
}

/* A file's query may hold a secret, so it is left out. */
static void *fail_for(Canvas *canvas, HttpRequest request, const HttpReply *reply, GError **error) {
    g_autofree char *place = g_strndup(request.url, strcspn(request.url, "?"));
    g_autofree char *words = words_of(canvas, reply);
    bool is_dead = request.token != NULL && reply->status == 401 && reply->asks_for_login;
    bool is_gone =
        request.token != NULL && reply->status == 0 && !reply->may_pass && !reply->is_too_large;

    canvas->is_lost |= is_dead || is_gone || is_throttled(reply);
    if (is_dead) {
        return fail_input(error, "Canvas refused the token in CANVAS_TOKEN: it is wrong, or has "
                                 "expired. Make a new one");
    }
    if (is_throttled(reply)) {
        return fail_system(
            error, "Canvas's rate limit did not lift. Run this again later, and it will go on");
    }
    if (reply->status == 0) {
        return fail_system(error, "the connection to %s failed: %s", place,
                           reply->is_too_large ? "the reply is too large" : reply->trouble);
    }
    if (reply->status == 401 || reply->status == 403) {
        return fail_input(error,
                          "this token has no permission for %s. It must be of someone who may "
                          "grade the course. %s",
                          place, words);
    }
    if (reply->status == 404) {
        return fail_input(error, "%s was not found. Check the address", place);
    }
    return fail_system(error, "%s answered with status %ld. %s", place, reply->status, words);
}

HttpReply *canvas_send(Canvas *canvas, HttpRequest request, GError **error) {
    g_autofree char *url = g_strdup(request.url);

    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        g_autofree char *origin = url_origin(url);
        if (origin == NULL) {
            return fail_system(error, "Canvas gave an address that is not https");
        }

        request.url = url;
        request.token =
            g_str_equal(origin, canvas->origin) && request.file == NULL ? canvas->token : NULL;
        g_autoptr(HttpReply) reply = send_patiently(canvas, request);
        bool leads_on = reply->location != NULL &&
                        (request.file != NULL ? reply->status == 201 || reply->status / 100 == 3
                                              : reply->status / 100 == 3 && request.form == NULL);
        if (!leads_on) {
            return reply->status / 100 == 2 ? g_steal_pointer(&reply)
                                            : fail_for(canvas, request, reply, error);
        }

        g_free(url);
        url = g_steal_pointer(&reply->location);
        request = (HttpRequest){.method = "GET"};
    }
    return fail_system(error, "Canvas redirects in a circle");
}

static json_t *json_in(Canvas *canvas, const HttpReply *reply, json_type type, GError **error) {
    if (reply == NULL) {
        return NULL;
    }

    json_auto_t *whole = json_loadb(reply->body->str, reply->body->len, JSON_ALLOW_NUL, NULL);
    canvas->was_cut = whole == NULL || json_typeof(whole) != type;
    return !canvas->was_cut ? json_incref(whole)
                            : fail_system(error,
                                          "the reply from %s is not the JSON of Canvas's API. It "
                                          "may be a login page, or Canvas may be down",
                                          canvas->origin);
}

json_t *canvas_ask(Canvas *canvas, const char *method, const char *url, const char *form,
                   GError **error) {
    g_autoptr(HttpReply) reply =
        canvas_send(canvas, (HttpRequest){.method = method, .url = url, .form = form}, error);
    return json_in(canvas, reply, JSON_OBJECT, error);
}

bool canvas_each_submission(Canvas *canvas, const char *includes,
                            bool (*take)(void *, json_t *, GError **), void *data, GError **error) {
    g_autofree char *url =
        g_strdup_printf("%s/submissions?per_page=100%s", canvas->assignment, includes);
    g_autoptr(GHashTable) seen = text_table_new();

    while (url != NULL) {
        g_autofree char *origin = url_origin(url);
        if (g_strcmp0(origin, canvas->origin) != 0 || !g_hash_table_add(seen, g_strdup(url))) {
            return fail_system(error, "the list's next page is on another host, or is an earlier "
                                      "page, so it was not read");
        }

        g_autoptr(HttpReply) reply =
            canvas_send(canvas, (HttpRequest){.method = "GET", .url = url}, error);
        json_auto_t *page = json_in(canvas, reply, JSON_ARRAY, error);
        if (page == NULL) {
            return false;
        }

        FOR_EACH_JSON (submission, page) {
            if (!take(data, submission, error)) {
                return false;
            }
        }
        g_free(url);
        url = g_steal_pointer(&reply->next);
    }
    return true;
}

json_t *canvas_assignment(Canvas *canvas, GError **error) {
    json_auto_t *assignment = canvas_ask(canvas, "GET", canvas->assignment, NULL, error);
    if (assignment == NULL) {
        return NULL;
    }

    g_autofree char *url = g_strconcat(canvas->course, "/late_policy", NULL);
    g_autoptr(GError) cause = NULL;
    json_auto_t *answer = canvas_ask(canvas, "GET", url, NULL, &cause);
    if (answer == NULL && canvas->last_status != 404) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }

    const json_t *wrapped = json_object_get(answer, "late_policy");
    json_object_set_new(
        assignment, "charges_lateness",
        json_boolean(json_is_true(json_object_get(wrapped != NULL ? wrapped : answer,
                                                  "late_submission_deduction_enabled"))));
    return json_incref(assignment);
}

json_int_t canvas_upload(Canvas *canvas, const char *submission, const char *path, GError **error) {
    struct stat about;
    if (stat(path, &about) != 0) {
        return fail_input(error, "%s is missing. Run batch again", path) != NULL;
    }

    g_autofree char *url = g_strconcat(submission, "/comments/files", NULL);
    g_autofree char *form = g_strdup_printf("name=report.html&content_type=text%%2Fhtml&size=%lld",
                                            (long long)about.st_size);
    json_auto_t *ticket = canvas_ask(canvas, "POST", url, form, error);
    if (ticket == NULL) {
        return 0;
    }

    const char *target = json_text_at(ticket, "upload_url");
    HttpRequest request = {.method = "POST",
                           .url = target != NULL ? target : "",
                           .fields = json_object_get(ticket, "upload_params"),
                           .file = path};
    g_autoptr(HttpReply) reply = canvas_send(canvas, request, error);
    json_auto_t *file = json_in(canvas, reply, JSON_OBJECT, error);
    if (file != NULL && canvas_id(file, "id") == 0) {
        fail_system(error, "Canvas did not say where it put the report");
    }
    return canvas_id(file, "id");
}

/* class/canvas/ talks to Canvas's REST API. Start here.
 *
 *     Canvas ─ pull.h ─▶ a folder ─ pulled.h ─▶ batch ─ pulled.h ─▶ grades to post ─ push.h ─▶
 * Canvas
 *
 * This file is one assignment's part of that API. The token goes to the assignment's own host
 * alone, and into no message. */
#pragma once

#include "class/canvas/http.h"

typedef struct {
    Http *http;
    const char *token;
    char *origin;
    char *course; /* the API's address for it */
    char *assignment;
    bool is_lost; /* The token is dead or the host is gone, so there is no use in going on. */
    bool was_cut; /* The last failure may or may not have reached Canvas. */
    long last_status;
} Canvas;

/* `page` is the assignment's address in a browser. */
Canvas *canvas_open(const char *page, GError **error);
void canvas_close(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_close)

/* Waits out throttling and follows redirects. A GET is also tried again after a passing fault. */
HttpReply *canvas_send(Canvas *canvas, HttpRequest request, GError **error);

/* The same, for a reply that must be a JSON object. `form` is NULL for a GET. */
json_t *canvas_ask(Canvas *canvas, const char *method, const char *url, const char *form,
                   GError **error);

/* Hands over the assignment's submissions, a page at a time. `includes` continues the query. */
bool canvas_each_submission(Canvas *canvas, const char *includes,
                            bool (*take)(void *data, json_t *submission, GError **error),
                            void *data, GError **error);

/* The assignment, with "charges_lateness" set to whether the course has a late policy. */
json_t *canvas_assignment(Canvas *canvas, GError **error);

/* Uploads a file for a comment on this submission. Returns its id, or 0. */
json_int_t canvas_upload(Canvas *canvas, const char *submission, const char *path, GError **error);

/* An id, which may be a number or a string; 0 if there is none. */
json_int_t canvas_id(const json_t *object, const char *key);

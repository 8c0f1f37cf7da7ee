/* HTTP, through libcurl. It is loaded when it is first needed, so students do without it. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct {
    const char *method;
    const char *url;
    const char *token;    /* or NULL */
    const char *form;     /* a URL-encoded body, or NULL */
    const json_t *fields; /* of a multipart body, which `file` ends; or NULL */
    const char *file;
} HttpRequest;

typedef struct {
    long status; /* 0 if no whole reply came */
    GString *body;
    char *location; /* absolute; or NULL */
    char *next;     /* the Link header's next page, or NULL */
    bool asks_for_login;
    bool is_too_large;
    bool may_pass;       /* No reply came, for a cause that may go away. */
    const char *trouble; /* why none came */
} HttpReply;

typedef struct Http Http;

Http *http_open(GError **error);
void http_close(Http *http);

/* It follows no redirect. */
HttpReply *http_send(Http *http, HttpRequest request);
void reply_free(HttpReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpReply, reply_free)

/* "SCHEME://HOST:PORT". NULL unless it is https, or http on loopback. */
char *url_origin(const char *url);

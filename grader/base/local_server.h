/* A web server for one person's browser: it listens on loopback, and answers only its own pages.
 * Every request must know its token, which is the first part of the path.
 *
 * The token is new at each start. So that an open page can go on after a restart, it is given a
 * key, which it never sends. The token is that key's HMAC of the instance that a refusal names. */
#pragma once

#include "base/error.h"

typedef struct {
    bool is_post;
    const char *path;
    GHashTable *arguments; /* the query's names and values */
    GBytes *body;
} Request;

/* Returns the answer, and sets its type. NULL is "not found", unless an error is set. */
typedef char *Responder(const Request *request, const char **type, void *data, GError **error);

typedef struct LocalServer LocalServer;

/* Port 0 takes any that is free. The file at `secret_path` is made if need be. */
LocalServer *local_server_start(int port, const char *secret_path, Responder *respond, void *data,
                                GError **error);

int local_server_port(const LocalServer *server);

const char *local_server_token(const LocalServer *server);
const char *local_server_page_key(const LocalServer *server);

/* Answers one request at a time, in the calling thread. It returns only if it fails. */
void local_server_run(LocalServer *server, GError **error);

void local_server_stop(LocalServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LocalServer, local_server_stop)

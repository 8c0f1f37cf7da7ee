/* A web server for one person's browser: it listens on loopback, and answers only its own pages.
 * Another user of the machine must know its token, which is the first part of the path. */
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

/* Port 0 takes any that is free. */
LocalServer *local_server_start(int port, Responder *respond, void *data, GError **error);
int local_server_port(const LocalServer *server);

const char *local_server_token(const LocalServer *server);

/* Answers one request at a time, in the calling thread. It returns only if it fails. */
void local_server_run(LocalServer *server, GError **error);

void local_server_stop(LocalServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LocalServer, local_server_stop)

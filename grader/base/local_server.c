#include "base/local_server.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <errno.h>
#include <microhttpd.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

enum { MOST_BODY_MB = 8, IDLE_SECONDS = 120, TOKEN_DIGITS = 32 };

typedef struct MHD_Connection Connection;

struct LocalServer {
    struct MHD_Daemon *daemon;
    Responder *respond;
    void *data;
    char *page_key;
    char *instance;
    char *token;
};

static const char *header(Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Another site may point a name of its own at 127.0.0.1, or have the browser send requests here.
 * Any port will do in the host, so that it can be forwarded from a container. */
static bool is_from_own_page(Connection *connection) {
    const char *host = header(connection, "Host");
    const char *origin = header(connection, "Origin");
    const char *site = header(connection, "Sec-Fetch-Site");
    g_auto(GStrv) local =
        host != NULL ? text_match("^(127\\.0\\.0\\.1|localhost)(:\\d+)?$", host) : NULL;
    g_autofree char *own = g_strconcat("http://", host, NULL);
    return local != NULL && (origin == NULL || g_str_equal(origin, own)) &&
           (site == NULL || g_str_equal(site, "same-origin") || g_str_equal(site, "none"));
}

static const char *without_token(const char *path) {
    bool has_one = path[0] == '/' && strspn(path + 1, "0123456789abcdef") == TOKEN_DIGITS &&
                   path[TOKEN_DIGITS + 1] == '/';
    return has_one ? path + TOKEN_DIGITS + 1 : path;
}

/* It takes as long whichever digit is wrong. */
static bool has_token(const LocalServer *server, const char *path) {
    unsigned difference = without_token(path) == path;
    for (int i = 0; i < TOKEN_DIGITS && without_token(path) != path; i++) {
        difference |= (unsigned char)path[i + 1] ^ (unsigned char)server->token[i];
    }
    return difference == 0;
}

static enum MHD_Result reply(Connection *connection, unsigned status, const char *type,
                             const char *text) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), (char *)text, MHD_RESPMEM_MUST_COPY);
    g_autofree char *full_type = g_strconcat(type, "; charset=utf-8", NULL);
    MHD_add_response_header(response, "Content-Type", full_type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "X-Frame-Options", "DENY");

    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

/* The instance is no secret. Only a page that has the key can make the token from it. */
static enum MHD_Result refuse_token(const LocalServer *server, Connection *connection) {
    g_autofree char *message = g_strconcat(
        "Open the whole address that pathgrade play printed.\nInstance: ", server->instance, NULL);
    return reply(connection, MHD_HTTP_FORBIDDEN, "text/plain", message);
}

static enum MHD_Result keep_argument(void *table, enum MHD_ValueKind kind G_GNUC_UNUSED,
                                     const char *name, const char *value) {
    g_hash_table_insert(table, (char *)name, (char *)value);
    return MHD_YES;
}

static enum MHD_Result answer(const LocalServer *server, Connection *connection, const char *path,
                              bool is_post, const GString *body) {
    g_autoptr(GHashTable) arguments = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GBytes) bytes = g_bytes_new_static(body->str, body->len);
    g_autoptr(GError) error = NULL;
    const char *type = "text/plain";
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, keep_argument, arguments);

    g_autofree char *text =
        server->respond(&(Request){is_post, path, arguments, bytes}, &type, server->data, &error);
    if (error != NULL) {
        g_autofree char *message = text_safe(error->message, -1);
        return reply(connection,
                     error->code == ERROR_INPUT ? MHD_HTTP_BAD_REQUEST
                                                : MHD_HTTP_INTERNAL_SERVER_ERROR,
                     "text/plain", message);
    }

    return reply(connection, text != NULL ? MHD_HTTP_OK : MHD_HTTP_NOT_FOUND, type,
                 text != NULL ? text : "There is no such page.");
}

/* Called once for the headers, once for each piece of the body, and once at its end. */
static enum MHD_Result handle(void *server, Connection *connection, const char *path,
                              const char *method, const char *version G_GNUC_UNUSED,
                              const char *piece, size_t *piece_size, void **state) {
    GString *body = *state;
    if (body == NULL) {
        *state = g_string_new(NULL);
        if (!has_token(server, path)) {
            return refuse_token(server, connection);
        }
        return is_from_own_page(connection)
                   ? MHD_YES
                   : reply(
                         connection, MHD_HTTP_FORBIDDEN, "text/plain",
                         "Only this server's own page may ask. Type its address into the browser.");
    }

    bool too_large = body->len > (size_t)MOST_BODY_MB << 20U;
    if (*piece_size > 0) {
        g_string_append_len(body, piece, too_large ? 0 : (gssize)*piece_size);
        *piece_size = 0;
        return MHD_YES;
    }
    if (too_large) {
        g_autofree char *message =
            g_strdup_printf("That is over the limit of %d MiB.", MOST_BODY_MB);
        return reply(connection, MHD_HTTP_CONTENT_TOO_LARGE, "text/plain", message);
    }
    return answer(server, connection, without_token(path), g_str_equal(method, "POST"), body);
}

static void forget(void *data G_GNUC_UNUSED, Connection *connection G_GNUC_UNUSED, void **state,
                   enum MHD_RequestTerminationCode why G_GNUC_UNUSED) {
    if (*state != NULL) {
        g_string_free(g_steal_pointer(state), TRUE);
    }
}

static char *random_digits(void) {
    guint64 bits[2];
    if (getentropy(bits, sizeof bits) != 0) {
        g_error("cannot draw a token: %s", g_strerror(errno));
    }
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", bits[0],
                           bits[1]);
}

static char *signed_with(const char *key, const char *text) {
    g_autofree char *digest =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)key, strlen(key), text, -1);
    return g_strndup(digest, TOKEN_DIGITS);
}

/* One that cannot be kept serves for this run alone. */
static char *user_secret(const char *path) {
    char *secret = NULL;
    size_t length = 0;
    if (g_file_get_contents(path, &secret, &length, NULL) && length == TOKEN_DIGITS) {
        return secret;
    }

    g_free(secret);
    secret = random_digits();
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) == 0) {
        g_file_set_contents_full(path, secret, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
    }
    return secret;
}

LocalServer *local_server_start(int port, const char *secret_path, Responder *respond, void *data,
                                GError **error) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    g_autofree LocalServer *server = g_new(LocalServer, 1);
    *server = (LocalServer){.respond = respond, .data = data};

    server->daemon =
        MHD_start_daemon(MHD_NO_FLAG, 0, NULL, NULL, handle, server, MHD_OPTION_SOCK_ADDR, &address,
                         MHD_OPTION_NOTIFY_COMPLETED, forget, NULL, MHD_OPTION_CONNECTION_TIMEOUT,
                         IDLE_SECONDS, MHD_OPTION_END);
    if (server->daemon == NULL) {
        return fail_input(error, "cannot listen on port %d: %s", port, g_strerror(errno));
    }

    /* Each port has its own key, so whoever takes over one cannot have its page sign for another.
     */
    g_autofree char *secret = user_secret(secret_path);
    g_autofree char *place = g_strdup_printf("%d", local_server_port(server));
    server->page_key = signed_with(secret, place);
    server->instance = random_digits();
    server->token = signed_with(server->page_key, server->instance);
    return g_steal_pointer(&server);
}

const char *local_server_page_key(const LocalServer *server) {
    return server->page_key;
}

int local_server_port(const LocalServer *server) {
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

const char *local_server_token(const LocalServer *server) {
    return server->token;
}

void local_server_run(LocalServer *server, GError **error) {
    while (MHD_run_wait(server->daemon, -1) == MHD_YES) {
    }
    fail_system(error, "the server stopped: %s", g_strerror(errno));
}

void local_server_stop(LocalServer *server) {
    MHD_stop_daemon(server->daemon);
    g_free(server->page_key);
    g_free(server->instance);
    g_free(server->token);
    g_free(server);
}

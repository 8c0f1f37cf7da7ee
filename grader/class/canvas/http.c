#include "class/canvas/http.h"

#include "base/text.h"
#include "base/version.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <string.h>

enum { MOST_REPLY_BYTES = 128 << 20, PATIENCE_SECONDS = 60 };

/* clang-format off */
#define CURL_FUNCTIONS(X) \
    X(easy_init) X(easy_reset) X(easy_setopt) X(easy_perform) X(easy_getinfo) X(easy_strerror) \
    X(easy_cleanup) X(mime_init) X(mime_addpart) X(mime_name) X(mime_data) X(mime_filedata) \
    X(mime_free)
/* clang-format on */

struct Http {
    CURL *handle;
#define DECLARE(name) __typeof__(curl_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    CURL_FUNCTIONS(DECLARE)
};

Http *http_open(GError **error) {
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (library == NULL) {
        return fail_system(error, "this needs libcurl. On Debian or Ubuntu: apt-get install curl");
    }

    Http *http = g_new(Http, 1);
#define FIND(name) http->name = dlsym(library, "curl_" #name);
    CURL_FUNCTIONS(FIND)
    http->handle = http->easy_init();
    return http;
}

void http_close(Http *http) {
    http->easy_cleanup(http->handle);
    g_free(http);
}

void reply_free(HttpReply *reply) {
    g_string_free(reply->body, TRUE);
    g_free(reply->location);
    g_free(reply->next);
    g_free(reply);
}

char *url_origin(const char *url) {
    g_auto(GStrv) parts =
        text_match("^(https?)://([a-z0-9.-]+|\\[[0-9a-f:]+\\])(?::(\\d+))?(?:[/?#]|$)", url);
    if (parts == NULL) {
        return NULL;
    }

    bool is_secure = strlen(parts[1]) == strlen("https");
    g_auto(GStrv) is_loopback = text_match("^(localhost|127(\\.\\d+){3}|\\[::1\\])$", parts[2]);
    const char *usual_port = is_secure ? "443" : "80";
    g_autofree char *origin = g_strdup_printf("%s://%s:%s", parts[1], parts[2],
                                              parts[3][0] != '\0' ? parts[3] : usual_port);
    return is_secure || is_loopback != NULL ? g_ascii_strdown(origin, -1) : NULL;
}

static size_t take_body(char *bytes, size_t one G_GNUC_UNUSED, size_t size, void *data) {
    HttpReply *reply = data;
    reply->is_too_large = reply->body->len + size > MOST_REPLY_BYTES;
    g_string_append_len(reply->body, bytes, (gssize)size);
    return reply->is_too_large ? 0 : size;
}

static size_t take_header(char *bytes, size_t one G_GNUC_UNUSED, size_t size, void *data) {
    HttpReply *reply = data;
    g_autofree char *line = g_strndup(bytes, size);
    g_auto(GStrv) next = text_match("^link:.*<([^>]*)> *; *rel=\"?next\\b", line);

    if (next != NULL && reply->next == NULL) {
        reply->next = g_strdup(next[1]);
    }
    g_auto(GStrv) location = text_match("^location: *(\\S+)", line);
    if (location != NULL && reply->location == NULL) {
        reply->location = g_strdup(location[1]);
    }
    reply->asks_for_login |=
        g_ascii_strncasecmp(line, "www-authenticate:", strlen("www-authenticate:")) == 0;
    return size;
}

static curl_mime *multipart_of(const Http *http, HttpRequest request) {
    curl_mime *body = http->mime_init(http->handle);
    const char *name = NULL;
    json_t *value = NULL;

    json_object_foreach ((json_t *)request.fields, name, value) {
        g_autofree char *text = json_is_string(value) ? g_strdup(json_string_value(value))
                                                      : json_dumps(value, JSON_ENCODE_ANY);
        curl_mimepart *part = http->mime_addpart(body);
        http->mime_name(part, name);
        http->mime_data(part, json_is_null(value) ? "" : text, CURL_ZERO_TERMINATED);
    }

    curl_mimepart *last = http->mime_addpart(body);
    http->mime_name(last, "file");
    http->mime_filedata(last, request.file);
    return body;
}

static void prepare(const Http *http, HttpRequest request, HttpReply *reply) {
    CURL *handle = http->handle;

    http->easy_reset(handle);
    http->easy_setopt(handle, CURLOPT_URL, request.url);
    http->easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request.method);
    http->easy_setopt(handle, CURLOPT_USERAGENT, "pathgrade/" PATHGRADE_VERSION);
    http->easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)PATIENCE_SECONDS);
    http->easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, (long)PATIENCE_SECONDS);
    http->easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    http->easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_body);
    http->easy_setopt(handle, CURLOPT_WRITEDATA, reply);
    http->easy_setopt(handle, CURLOPT_HEADERFUNCTION, take_header);
    http->easy_setopt(handle, CURLOPT_HEADERDATA, reply);

    /* A proxy would see the token of a plain request. */
    if (g_ascii_strncasecmp(request.url, "http:", strlen("http:")) == 0) {
        http->easy_setopt(handle, CURLOPT_PROXY, "");
    }
    if (request.token != NULL) {
        http->easy_setopt(handle, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        http->easy_setopt(handle, CURLOPT_XOAUTH2_BEARER, request.token);
    }

    /* libcurl sends a request again if a reused connection dies, and that would double a comment.
     */
    if (request.form != NULL) {
        http->easy_setopt(handle, CURLOPT_POSTFIELDS, request.form);
        http->easy_setopt(handle, CURLOPT_FRESH_CONNECT, 1L);
    }
}

HttpReply *http_send(Http *http, HttpRequest request) {
    HttpReply *reply = g_new(HttpReply, 1);
    *reply = (HttpReply){.body = g_string_new(NULL)};
    prepare(http, request, reply);

    curl_mime *multipart = request.file != NULL ? multipart_of(http, request) : NULL;
    if (multipart != NULL) {
        http->easy_setopt(http->handle, CURLOPT_MIMEPOST, multipart);
    }

    CURLcode code = http->easy_perform(http->handle);
    const char *location = NULL;
    if (code == CURLE_OK) {
        http->easy_getinfo(http->handle, CURLINFO_RESPONSE_CODE, &reply->status);
        http->easy_getinfo(http->handle, CURLINFO_REDIRECT_URL, &location);
    }

    if (location != NULL) {
        g_free(reply->location);
        reply->location = g_strdup(location);
    }
    reply->trouble = http->easy_strerror(code);
    reply->may_pass = code == CURLE_PARTIAL_FILE || code == CURLE_GOT_NOTHING ||
                      code == CURLE_RECV_ERROR || code == CURLE_SEND_ERROR ||
                      code == CURLE_OPERATION_TIMEDOUT || code == CURLE_HTTP2_STREAM;
    http->mime_free(multipart);
    return reply;
}

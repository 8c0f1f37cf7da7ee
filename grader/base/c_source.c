#include "base/c_source.h"

#include "base/c_tokens.h"
#include "base/text.h"

enum { LONGEST_SHOWN_LINE = 160 };

/* The code in ASCII, without its comments and directives, and with each literal cut to one quote.
 * It has no blanks either, unless it is `spaced`. */
static char *code_of(GBytes *source, bool spaced) {
    g_autoptr(GArray) tokens = c_tokens(source);
    GString *code = g_string_new(NULL);

    for (guint i = 0; i < tokens->len; i++) {
        const CToken *token = &g_array_index(tokens, CToken, i);
        if (token->in_directive) {
            continue;
        }

        if (spaced && i > 0 && token[-1].text + token[-1].length < token->text) {
            g_string_append_c(code, ' ');
        }
        if (token->kind == TOKEN_LITERAL) {
            g_string_append_c(code, '"');
            continue;
        }
        for (int at = 0; at < token->length; at++) {
            if (g_ascii_isgraph(token->text[at])) {
                g_string_append_c(code, token->text[at]);
            }
        }
    }
    return g_string_free(code, FALSE);
}

bool c_source_is_stub(GBytes *source) {
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size);
    if (size == 0 || memmem(text, size, "TODO", 4) == NULL) {
        return false;
    }

    g_autofree char *code = code_of(source, false);
    g_autoptr(GRegex) idle = g_regex_new(
        "^(\\(void\\)\\w+;){0,9}(return(NO_PATH|NO_NODE|NULL|true|false|-1|0|0\\.0|);)?}", 0, 0,
        NULL);
    int bodies = 0;

    for (const char *body = code; (body = strstr(body, "){")) != NULL; bodies++) {
        body += 2;
        g_autofree char *opening = g_strndup(body, 400);
        if (!g_regex_match(idle, opening, 0, NULL)) {
            return false;
        }
    }
    return bodies > 0;
}

bool c_source_is_quoted_in(GBytes *source, GBytes *text) {
    g_autoptr(GRegex) statement =
        g_regex_new("^[ \\t]+(\\w.{18,};)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    size_t source_size = 0;
    size_t size = 0;
    const char *code = g_bytes_get_data(source, &source_size);
    const char *bytes = g_bytes_get_data(text, &size);
    int statements = 0;
    int quoted = 0;

    if (source_size == 0 || size == 0) {
        return false;
    }

    for (g_regex_match_full(statement, code, (gssize)source_size, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *line = g_match_info_fetch(match, 1);
        statements++;
        quoted += memmem(bytes, size, line, strlen(line)) != NULL;
    }
    return statements >= 3 && is_share_of(quoted, statements, 90);
}

void c_source_list_tests(GBytes *source, GPtrArray *names) {
    g_autofree char *code = code_of(source, false);
    g_autoptr(GRegex) entry = g_regex_new("cmocka_unit_test\\w*\\((\\w+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(entry, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(names, g_match_info_fetch(match, 1));
    }
}

static void add_declared(const char *statement, GPtrArray *names) {
    g_auto(GStrv) own = text_match("\\b(typedef|static)\\b|=", statement);
    g_auto(GStrv) function = text_match("^[^(]*?[\\s*](\\w+)\\s*\\((?!\\s*[*(])", statement);
    g_auto(GStrv) variable = text_match("\\bextern\\b[^(]*?(\\w+)\\s*(\\[.*)?$", statement);

    char **match = function != NULL ? function : variable;
    if (own == NULL && match != NULL && !texts_hold(names, match[1])) {
        g_ptr_array_add(names, g_strdup(match[1]));
    }
}

void c_source_list_declared(GBytes *source, GPtrArray *names) {
    enum { LONGEST_DECLARATION = 2000 };
    g_autofree char *code = code_of(source, true);
    g_autoptr(GString) statement = g_string_new(NULL);
    int depth = 0;

    for (const char *at = code; *at != '\0'; at++) {
        /* A header for C++ too may wrap everything in extern "C" { }. */
        if (*at == '{' && g_str_has_suffix(g_strchomp(statement->str), "extern \"")) {
            g_string_truncate(statement, 0);
            continue;
        }

        depth = MAX(depth + (*at == '{') - (*at == '}'), 0);
        if (depth == 0 && *at == ';' && statement->len < LONGEST_DECLARATION) {
            add_declared(statement->str, names);
        }
        if (strchr(";{}", *at) != NULL) {
            g_string_truncate(statement, 0);
        } else {
            g_string_append_c(statement, *at);
        }
    }
}

/* The code without blanks, qualifiers or the names of parameters. */
static char *bare_prototypes(GBytes *source) {
    g_autoptr(GRegex) qualifier = g_regex_new("\\b(?:const|extern|restrict|struct)\\b", 0, 0, NULL);
    g_autoptr(GRegex) noise = g_regex_new(
        "(?<=[\\w*])\\s*\\b\\w+\\s*(?=[,)])|(?<=\\()\\s*void\\s*(?=\\))|\\s", 0, 0, NULL);
    g_autoptr(GRegex) array = g_regex_new("(\\w+)\\s*\\[\\s*\\]", 0, 0, NULL);

    g_autofree char *code = code_of(source, true);
    g_autofree char *plain = g_regex_replace_literal(qualifier, code, -1, 0, "", 0, NULL);
    g_autofree char *pointers = g_regex_replace(array, plain, -1, 0, "*\\1", 0, NULL);
    return g_regex_replace_literal(noise, pointers, -1, 0, "", 0, NULL);
}

bool c_source_has_prototypes_of(GBytes *source, GBytes *model) {
    g_autofree char *own = bare_prototypes(source);
    g_autofree char *wanted = bare_prototypes(model);
    g_auto(GStrv) statements = g_strsplit(wanted, ";", -1);

    for (char **statement = statements; *statement != NULL; statement++) {
        if (strchr(*statement, '(') != NULL && strstr(own, *statement) == NULL) {
            return false;
        }
    }
    return true;
}

int c_source_definition_line(GBytes *source, const char *function) {
    g_autofree char *pattern =
        g_strdup_printf("^(?:[A-Za-z][\\w *]{0,40}[ *])?%s *\\([^;{\\n]*(?:$|\\{)", function);
    g_autoptr(GRegex) head = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size);
    int offset = 0;

    if (size == 0 || !g_regex_match_full(head, text, (gssize)size, 0, 0, &match, NULL) ||
        !g_match_info_fetch_pos(match, 0, &offset, NULL)) {
        return 0;
    }

    int line = 1;
    for (int i = 0; i < offset; i++) {
        line += text[i] == '\n';
    }
    return line;
}

char *c_source_line(GBytes *source, int line) {
    size_t size = 0;
    const char *at = g_bytes_get_data(source, &size);
    if (size == 0 || line < 1) {
        return NULL;
    }

    const char *end = at + size;
    for (; line > 1 && at < end; line--) {
        at = text_past(at, end, "\n");
    }

    const char *line_end = text_past(at, end, "\n");
    while (at < line_end && g_ascii_isspace(*at)) {
        at++;
    }

    while (at < line_end && g_ascii_isspace(line_end[-1])) {
        line_end--;
    }
    return at == line_end ? NULL : text_safe(at, MIN(line_end - at, LONGEST_SHOWN_LINE));
}

int c_source_nearest_line(GBytes *source, int line, int step, const char *pattern) {
    enum { MOST_LINES_AWAY = 30 };
    for (int away = 0; away < MOST_LINES_AWAY; away++) {
        g_autofree char *text = c_source_line(source, line + away * step);
        g_auto(GStrv) match = text != NULL ? text_match(pattern, text) : NULL;
        if (match != NULL) {
            return line + away * step;
        }
    }
    return line;
}

static void add_strays(GArray *strays, const CToken *token, const char *source) {
    enum { BYTE_ORDER_MARK = 0xfeff };
    const char *end = token->text + token->length;

    for (const char *at = token->text; at < end;) {
        StrayCharacter stray = {g_utf8_get_char_validated(at, end - at), token->line};
        bool opens_file = at == source && stray.character == BYTE_ORDER_MARK;
        if (g_unichar_validate(stray.character)) {
            at = g_utf8_next_char(at);
        } else {
            stray.character = C_SOURCE_NOT_UTF8;
            at++;
        }

        if (stray.character > 0x7f && !g_unichar_isalpha(stray.character) && !opens_file) {
            g_array_append_val(strays, stray);
        }
    }
}

GArray *c_source_stray_characters(GBytes *source) {
    GArray *strays = g_array_new(FALSE, FALSE, sizeof(StrayCharacter));
    g_autoptr(GArray) tokens = c_tokens(source);
    for (guint i = 0; i < tokens->len; i++) {
        const CToken *token = &g_array_index(tokens, CToken, i);
        if (token->kind == TOKEN_WORD || token->kind == TOKEN_NUMBER) {
            add_strays(strays, token, g_bytes_get_data(source, NULL));
        }
    }
    return strays;
}

/* What is known of the declaration in hand, outside any braces. */
typedef struct {
    bool is_static;
    bool only_declares;
    bool in_initialiser;
    const CToken *function;
} Declaration;

static bool token_among(const CToken *token, const char *signs) {
    return token->kind == TOKEN_SIGN && token->length == 1 && strchr(signs, token->text[0]) != NULL;
}

/* Takes a token that is outside all brackets. Returns the name that it shows to be defined. */
static const CToken *name_defined_at(Declaration *so_far, const CToken *token, const CToken *last) {
    bool follows_name = last != NULL && last->kind == TOKEN_WORD && !so_far->in_initialiser;
    so_far->is_static |= c_token_is(token, "static");
    so_far->only_declares |= c_token_is(token, "extern") || c_token_is(token, "typedef");

    if (follows_name && token_among(token, "(") && !c_token_is(last, "__attribute__")) {
        so_far->function = last;
    }
    if (token_among(token, "=,")) {
        so_far->in_initialiser = token_among(token, "=");
    }

    if (token_among(token, "{")) {
        return so_far->function;
    }
    return follows_name && token_among(token, "=,;[") && !so_far->only_declares ? last : NULL;
}

void c_source_list_defined(GBytes *source, bool with_static, GPtrArray *names) {
    g_autoptr(GArray) tokens = c_tokens(source);
    Declaration so_far = {0};
    const CToken *last = NULL;
    int depth = 0;

    for (guint i = 0; i < tokens->len; i++) {
        const CToken *token = &g_array_index(tokens, CToken, i);
        if (token->in_directive) {
            continue;
        }

        const CToken *name = depth == 0 ? name_defined_at(&so_far, token, last) : NULL;
        if (name != NULL && (with_static || !so_far.is_static)) {
            g_ptr_array_add(names, g_strndup(name->text, (gsize)name->length));
        }

        depth = MAX(depth + token_among(token, "{([") - token_among(token, "})]"), 0);
        if (depth == 0 && token_among(token, so_far.function != NULL ? ";}" : ";")) {
            so_far = (Declaration){0};
        }
        last = token;
    }
}

bool c_source_defines_main(GBytes *source) {
    g_autoptr(GPtrArray) names = texts_new();
    c_source_list_defined(source, false, names);
    return texts_hold(names, "main");
}

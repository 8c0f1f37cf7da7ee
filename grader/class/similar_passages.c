#include "class/similar_passages.h"

#include "base/c_tokens.h"
#include "base/text.h"
#include "base/tree.h"

/* A longer statement counts by its beginning. */
enum { TOKENS_IN_A_RUN = 6, MOST_TOKENS_IN_A_STATEMENT = 60 };

/* Far above an exercise. Anything longer is a table, or a pasted library. */
enum { MOST_TOKENS = 20000 };

#define C_WORDS                                                                                    \
    "auto break case char const continue default do double else enum extern float for goto if "    \
    "inline int long return short signed sizeof static struct switch typedef union unsigned void " \
    "volatile while bool true false NULL size_t malloc calloc realloc free memset memcpy memmove " \
    "printf fprintf stderr exit abort assert qsort abs fabs sqrt INFINITY INT_MAX"

typedef struct {
    guint hash; /* of its text */
    bool is_a_name;
    bool opens_statement;
    int line;
} Token;

/* The head of an if, a while or a for counts as a statement, whether a brace follows it or not. */
typedef struct {
    bool is_over;
    bool is_a_head;
    int depth; /* of parentheses */
} Statement;

static void statement_advance(Statement *statement, const char *token) {
    if (statement->is_over) {
        *statement = (Statement){
            .is_a_head = g_strv_contains((const char *[]){"if", "while", "for", NULL}, token)};
    }

    statement->depth += (token[0] == '(') - (token[0] == ')');
    bool ends_head = statement->is_a_head && token[0] == ')' && statement->depth <= 0;
    statement->is_over =
        ends_head || g_str_equal(token, "else") || (token[0] == ';' && statement->depth <= 0);
}

static GArray *tokens_of(GBytes *source, GHashTable *fixed_words) {
    g_autoptr(GArray) all = c_tokens(source);
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    Statement statement = {.is_over = true};
    int include_line = 0;

    for (guint i = 0; i < all->len && tokens->len < MOST_TOKENS; i++) {
        const CToken *scanned = &g_array_index(all, CToken, i);
        if (c_token_is(scanned, "#") && i + 1 < all->len && c_token_is(scanned + 1, "include")) {
            include_line = scanned->line;
        }

        /* An #include is dropped. So is a brace, which is often optional. */
        bool is_brace = c_token_is(scanned, "{") || c_token_is(scanned, "}");
        statement.is_over |= is_brace;
        if (is_brace || scanned->line == include_line || c_token_is(scanned, "\\")) {
            continue;
        }

        g_autofree char *spelling =
            g_strndup(scanned->text, scanned->text[0] == '"' ? 1 : (size_t)scanned->length);
        bool is_a_name =
            scanned->kind == TOKEN_WORD && !g_hash_table_contains(fixed_words, spelling);
        Token token = {g_str_hash(spelling), is_a_name, statement.is_over, scanned->line};
        g_array_append_val(tokens, token);
        statement_advance(&statement, spelling);
    }
    return tokens;
}

static void add_matches(GHashTable *words, const char *pattern, GBytes *source) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(regex, g_bytes_get_data(source, NULL), 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_hash_table_add(words, g_match_info_fetch(match, 0));
    }
}

GHashTable *fixed_words_new(GTree *headers) {
    GHashTable *words = text_table_new();
    g_autoptr(GBytes) own = g_bytes_new_static(C_WORDS, sizeof C_WORDS);
    add_matches(words, "\\w+", own);

    /* Functions, types and constants. A parameter's name is the student's to change. */
    FOR_EACH_FILE (file, headers) {
        add_matches(words, "\\b[a-z]\\w*(?=\\()|\\b[A-Z]\\w+(?= *[*;({]| \\w+[,;)(])", file.bytes);
    }
    return words;
}

/* A name counts by where in the passage it first stands. So "a = a + b" is "x = x + y", and is not
 * "x = y + y". */
static void add_passage(GArray *passages, const Token *tokens, guint count, bool is_statement) {
    guint64 hash = 0;
    for (guint i = 0; i < count; i++) {
        guint64 first = 0;
        while (tokens[first].hash != tokens[i].hash) {
            first++;
        }
        hash = (hash ^ (tokens[i].is_a_name ? (first + 1) << 32U : tokens[i].hash)) *
               0x9e3779b97f4a7c15U;
        hash ^= hash >> 29U;
    }

    Passage passage = {hash << 1U | is_statement, tokens[0].line, tokens[count - 1].line};
    g_array_append_val(passages, passage);
}

GArray *passages_of(GBytes *source, GHashTable *fixed_words) {
    g_autoptr(GArray) tokens = tokens_of(source, fixed_words);
    GArray *passages = g_array_new(FALSE, FALSE, sizeof(Passage));

    for (guint first = 0; first < tokens->len; first++) {
        const Token *run = &g_array_index(tokens, Token, first);
        guint left = tokens->len - first;
        if (left >= TOKENS_IN_A_RUN) {
            add_passage(passages, run, TOKENS_IN_A_RUN, false);
        }

        if (run->opens_statement) {
            guint count = 1;
            while (count < MIN(left, MOST_TOKENS_IN_A_STATEMENT) && !run[count].opens_statement) {
                count++;
            }
            add_passage(passages, run, count, true);
        }
    }
    return passages;
}

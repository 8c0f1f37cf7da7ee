#include "course/answers_file.h"

#include "base/yaml.h"

typedef struct {
    const GPtrArray *questions;
    GPtrArray *problems;
    char *letters;
    int *lines; /* where each question was answered */
} Reader;

char answer_letter(const char *text, const Question *question) {
    text += strspn(text, " \t([");
    char letter = g_ascii_toupper(text[0]);
    if (letter < 'A' || letter >= 'A' + question->option_count) {
        return 0;
    }

    /* The option's own words may follow. Anything else may be a second answer. */
    const char *rest = text + 1 + strspn(text + 1, " \t)].:-");
    bool quotes_option =
        rest > text + 1 && g_ascii_strcasecmp(rest, question->options[letter - 'A']) == 0;
    return (char)(*rest == '\0' || quotes_option ? letter : 0);
}

int answer_number(const char *text) {
    if (g_ascii_strncasecmp(text, "question", 8) == 0) {
        text += 8;
    } else if (g_ascii_tolower(text[0]) == 'q') {
        text++;
    }
    text += strspn(text, " _-#.");

    size_t digits = strspn(text, G_CSET_DIGITS);
    const char *rest = text + digits;
    bool is_number = digits > 0 && digits < 6 && rest[strspn(rest, ".) ")] == '\0';
    return is_number ? (int)strtol(text, NULL, 10) : 0;
}

static G_GNUC_PRINTF(3, 4) void complain(Reader *reader, const Yaml *node, const char *format,
                                         ...) {
    enum { MOST_PROBLEMS = 20 };
    g_autofree char *cause = TEXT_FROM_ARGUMENTS(format);
    if (reader->problems->len < MOST_PROBLEMS) {
        texts_add(reader->problems, "%s:%d: %s", node->file, node->line, cause);
    }
}

static void read_answer(Reader *reader, const Yaml *key) {
    int number = answer_number(key->text);
    if (number < 1 || number > (int)reader->questions->len) {
        complain(reader, key, "\"%.40s\" is not a question. They are numbered 1 to %u", key->text,
                 reader->questions->len);
        return;
    }

    const Yaml *value = key->value;
    if (value->kind == YAML_LIST && value->count == 1) {
        value = value->first;
    }
    if (value->kind == YAML_TEXT && value->text[0] == '\0') {
        return;
    }

    const Question *question = g_ptr_array_index(reader->questions, number - 1);
    char letter = answer_letter(value->text, question);
    if (reader->lines[number - 1] != 0 && reader->letters[number - 1] != letter) {
        complain(reader, key, "question %d is also answered on line %d, so neither counts", number,
                 reader->lines[number - 1]);
        letter = 0;
    } else if (letter == 0) {
        complain(reader, key, "the answer to question %d must be one letter from A to %c", number,
                 'A' + question->option_count - 1);
    }

    reader->letters[number - 1] = letter;
    reader->lines[number - 1] = key->line;
}

static void read_answers(Reader *reader, const Yaml *node, int depth) {
    if (node->kind == YAML_MAP) {
        FOR_EACH_YAML (key, node) {
            bool is_heading = depth == 0 && answer_number(key->text) == 0 &&
                              key->value->kind != YAML_TEXT && key->value->count > 1;
            if (is_heading) {
                read_answers(reader, key->value, depth + 1);
            } else {
                read_answer(reader, key);
            }
        }
    } else if (node->kind == YAML_LIST && depth < 2) {
        FOR_EACH_YAML (item, node) {
            read_answers(reader, item, 2);
        }
    } else if (!yaml_is_blank(node)) {
        complain(reader, node, "write each answer as \"1: B\", with a colon and a space");
    }
}

/* "1:B", "1. B", "1) B" "1: ?" and a tab after the colon are not YAML, and what they mean is clear.
 */
static GBytes *mend_separators(GBytes *source) {
    g_autoptr(GRegex) loose =
        g_regex_new("^((?:\\xef\\xbb\\xbf)?[ ]*(?:q|question)? ?\\d+)[ \\t]*[:.)=\\t](?:[ "
                    "\\t]|\\xc2\\xa0)*:?(?:[-?]+[ \\t]*(?=\\r?$))?",
                    G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size);

    if (size == 0 || memchr(text, '\0', size) != NULL) {
        return g_bytes_ref(source);
    }

    char *mended = g_regex_replace(loose, text, (gssize)size, 0, "\\1: ", 0, NULL);
    return mended != NULL ? g_bytes_new_take(mended, strlen(mended)) : g_bytes_ref(source);
}

char *answers_parse(const char *name, GBytes *source, const GPtrArray *questions,
                    GPtrArray *problems) {
    g_autofree int *lines = g_new0(int, questions->len + 1);
    Reader reader = {questions, problems, g_malloc0(questions->len + 1), lines};
    g_autoptr(GBytes) mended = mend_separators(source);
    g_autoptr(GError) error = NULL;
    g_autoptr(YamlFile) file = yaml_parse(name, mended, &error);

    if (file == NULL) {
        g_ptr_array_add(problems, text_safe_line(error->message));
    } else {
        read_answers(&reader, file->root, 0);
    }
    return reader.letters;
}

char *answers_to_yaml(const char *letters, int count) {
    GString *out = g_string_new(
        "# Write one letter after each number, as in \"1: A\". The questions are in quiz.yaml.\n");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(out, letters[i] != 0 ? "%d: %c\n" : "%d:\n", i + 1, letters[i]);
    }
    return g_string_free(out, FALSE);
}

#include "course/answers_file.h"

#include "base/text.h"
#include "base/yaml.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const GPtrArray *questions;
    GPtrArray *problems;
    char *letters;
    int *lines; /* where each question was answered */
} Sheet;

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

static void complain(Sheet *sheet, const Yaml *node, char *cause) {
    enum { MOST_PROBLEMS = 20 };
    g_autofree char *message = g_strdup_printf("%s:%d: %s", node->file, node->line, cause);
    if (sheet->problems->len < MOST_PROBLEMS) {
        g_ptr_array_add(sheet->problems, text_safe_line(message));
    }
    g_free(cause);
}

static void read_answer(Sheet *sheet, const Yaml *key) {
    int number = answer_number(key->text);
    if (number < 1 || number > (int)sheet->questions->len) {
        complain(sheet, key,
                 g_strdup_printf("\"%.40s\" is not a question. They are numbered 1 to %u",
                                 key->text, sheet->questions->len));
        return;
    }
    const Yaml *value = key->value;
    if (value->kind == YAML_LIST && value->count == 1) {
        value = value->first;
    }
    if (value->kind == YAML_TEXT && value->text[0] == '\0') {
        return;
    }
    const Question *question = g_ptr_array_index(sheet->questions, number - 1);
    char letter = answer_letter(value->text, question);
    if (sheet->lines[number - 1] != 0 && sheet->letters[number - 1] != letter) {
        complain(sheet, key,
                 g_strdup_printf("question %d is also answered on line %d, so neither counts",
                                 number, sheet->lines[number - 1]));
        letter = 0;
    } else if (letter == 0) {
        complain(sheet, key,
                 g_strdup_printf("the answer to question %d must be one letter from A to %c",
                                 number, 'A' + question->option_count - 1));
    }
    sheet->letters[number - 1] = letter;
    sheet->lines[number - 1] = key->line;
}

static void read_answers(Sheet *sheet, const Yaml *node, int depth) {
    if (node->kind == YAML_MAP) {
        for (const Yaml *key = node->first; key != NULL; key = key->next) {
            bool is_heading = depth == 0 && answer_number(key->text) == 0 &&
                              key->value->kind != YAML_TEXT && key->value->count > 1;
            if (is_heading) {
                read_answers(sheet, key->value, depth + 1);
            } else {
                read_answer(sheet, key);
            }
        }
    } else if (node->kind == YAML_LIST && depth < 2) {
        for (const Yaml *item = node->first; item != NULL; item = item->next) {
            read_answers(sheet, item, 2);
        }
    } else if (!yaml_is_blank(node)) {
        complain(sheet, node, g_strdup("write each answer as \"1: B\", with a colon and a space"));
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
    Sheet sheet = {questions, problems, g_malloc0(questions->len + 1), lines};
    g_autoptr(GBytes) mended = mend_separators(source);
    g_autoptr(GError) error = NULL;
    g_autoptr(YamlFile) file = yaml_parse(name, mended, &error);
    if (file == NULL) {
        g_ptr_array_add(problems, text_safe_line(error->message));
    } else {
        read_answers(&sheet, file->root, 0);
    }
    return sheet.letters;
}

char *answers_to_yaml(const char *letters, int count) {
    GString *out = g_string_new(
        "# Write one letter after each number, as in \"1: A\". The questions are in quiz.yaml.\n");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(out, letters[i] != 0 ? "%d: %c\n" : "%d:\n", i + 1, letters[i]);
    }
    return g_string_free(out, FALSE);
}

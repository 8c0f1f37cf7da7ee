#include "submission/answers_file.h"

#include "base/each.h"
#include "base/text.h"
#include "base/yaml.h"

#include <string.h>

typedef struct {
    const GPtrArray *questions;
    GPtrArray *problems;
    bool is_key;
    Answers *answers;
    int *lines; /* where each question was answered */
} Reader;

Answers *answers_new(const GPtrArray *questions) {
    Answers *answers = g_new(Answers, 1);
    *answers = (Answers){.given = texts_new()};
    while (answers->given->len < questions->len) {
        g_ptr_array_add(answers->given, g_strdup(""));
    }
    return answers;
}

void answers_free(Answers *answers) {
    g_ptr_array_unref(answers->given);
    g_free(answers->student);
    g_free(answers);
}

void answers_set(Answers *answers, guint index, char *answer) {
    g_free(answers->given->pdata[index]);
    answers->given->pdata[index] = answer;
}

int answers_count(const Answers *answers) {
    int count = 0;
    FOR_EACH (char, answer, answers->given) {
        count += answer[0] != '\0';
    }
    return count;
}

static char answer_letter(const char *text, const Question *question) {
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

/* Letters in any case, with or without anything between them. NULL if one is past the last. */
static char *letters_in(const char *text, int count) {
    enum { MOST_LETTERS = 100 };
    g_autoptr(GRegex) between =
        g_regex_new("\\b(and|or|then)\\b|[-\\s,;>()[\\]+&.]|\\xe2\\x86\\x92|\\xc2\\xa0",
                    G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(between, text, -1, 0, "", 0, NULL);
    g_autofree char *letters = g_ascii_strup(bare, -1);

    for (const char *letter = letters; *letter != '\0'; letter++) {
        if (*letter < 'A' || *letter >= 'A' + count || letter - letters == MOST_LETTERS) {
            return NULL;
        }
    }
    return letters[0] != '\0' ? g_steal_pointer(&letters) : NULL;
}

static char *set_of_letters(const char *text, int count) {
    g_autofree char *letters = letters_in(text, count);
    if (letters == NULL) {
        return NULL;
    }

    GString *set = g_string_new(NULL);
    for (int letter = 'A'; letter < 'A' + count; letter++) {
        if (strchr(letters, letter) != NULL) {
            g_string_append_c(set, (char)letter);
        }
    }
    return g_string_free(set, FALSE);
}

/* A comma is the decimal mark, unless three digits follow it: 1,500 could be either. */
static char *number_in(const char *text) {
    g_auto(GStrv) is_unclear = text_match("^[-+]?[1-9]\\d{0,2},\\d{3}$", text);
    g_autofree char *dotted = g_strdelimit(g_strdup(text), ",", '.');
    double value = 0;

    return is_unclear == NULL && text_to_number(dotted, &value) ? text_exact_number(value) : NULL;
}

char *answer_from_text(const char *text, const Question *question) {
    g_auto(GStrv) hedges = text_match("\\bor\\b", text);
    char letter[2] = {0};

    switch (question->type) {
    case ASK_CHOICE:
        letter[0] = answer_letter(text, question);
        return letter[0] != 0 ? g_strdup(letter) : NULL;
    case ASK_SEVERAL:
        return hedges == NULL ? set_of_letters(text, question->option_count) : NULL;
    case ASK_NUMBER:
        return number_in(text);
    default:
        return hedges == NULL ? letters_in(text, TRACE_NODES) : NULL;
    }
}

/* Reads "1", "q1", "Question 1" and the like. Returns the number, or 0. */
static int answer_number(const char *text) {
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

int questions_find(const GPtrArray *questions, const char *text) {
    int number = answer_number(text);
    int found = -1;

    for (int i = 0; i < (int)questions->len; i++) {
        const char *id = ((const Question *)g_ptr_array_index(questions, i))->id;
        if (text_same_name(id, text)) {
            return i;
        }

        /* A question that was given a name since is still known by its place. */
        int own_number = answer_number(id);
        bool is_in_place = found < 0 && own_number == 0 && i + 1 == number;
        if (number > 0 && (own_number == number || is_in_place)) {
            found = i;
        }
    }
    return found;
}

static G_GNUC_PRINTF(3, 4) void complain(Reader *reader, const Yaml *node, const char *format,
                                         ...) {
    enum { MOST_PROBLEMS = 20 };
    g_autofree char *cause = TEXT_FROM_ARGUMENTS(format);
    if (reader->problems->len < MOST_PROBLEMS) {
        texts_add(reader->problems, "%s:%d: %s", node->file, node->line, cause);
    }
}

static char *read_value(const Reader *reader, const Yaml *value, const Question *question) {
    g_autoptr(GString) text = g_string_new(value->text);
    FOR_EACH_YAML (item, value->kind == YAML_LIST ? value : NULL) {
        g_string_append_printf(text, "%s%s", item != value->first ? " " : "", item->text);
    }

    g_auto(GStrv) either = text_match("^[A-H]( or [A-H])+$", text->str);
    if (reader->is_key && question->type == ASK_CHOICE && either != NULL) {
        return set_of_letters(text->str, question->option_count);
    }
    return answer_from_text(text->str, question);
}

static void complain_of_form(Reader *reader, const Yaml *key, const Question *question) {
    g_autofree char *form = question_form(question);
    bool may_mean_several = reader->is_key && question->type == ASK_CHOICE;

    complain(reader, key, "the answer to question %s must be %s%s", question->id, form,
             may_mean_several ? ". To accept either of two, write \"A or C\". To ask for both, "
                                "give the question \"type: several\""
                              : "");
}

static void read_answer(Reader *reader, const Yaml *key) {
    int index = questions_find(reader->questions, key->text);
    if (index < 0) {
        complain(reader, key, "\"%.40s\" is not a question. They are numbered 1 to %u", key->text,
                 reader->questions->len);
        return;
    }
    if (key->value->kind == YAML_TEXT && key->value->text[0] == '\0') {
        return;
    }

    const Question *question = g_ptr_array_index(reader->questions, index);
    const char *earlier = g_ptr_array_index(reader->answers->given, index);
    g_autofree char *answer = read_value(reader, key->value, question);
    if (reader->lines[index] != 0 && !g_str_equal(earlier, answer != NULL ? answer : "")) {
        complain(reader, key, "question %s is also answered on line %d, so neither counts",
                 question->id, reader->lines[index]);
        g_clear_pointer(&answer, g_free);
    } else if (answer == NULL) {
        complain_of_form(reader, key, question);
    }

    answers_set(reader->answers, (guint)index, g_strdup(answer != NULL ? answer : ""));
    reader->lines[index] = key->line;
}

/* The entries that are no answer. Returns whether this is one of them. */
static bool read_setting(Reader *reader, const Yaml *key) {
    if (text_same_name(key->text, "student") && questions_need_student(reader->questions)) {
        g_autofree char *id = g_strstrip(text_safe_line(key->value->text));
        g_free(reader->answers->student);
        reader->answers->student = id[0] != '\0' ? g_steal_pointer(&id) : NULL;
        return true;
    }

    bool is_format = text_same_name(key->text, "format");
    if (is_format && !g_str_equal(key->value->text, "1") && !g_str_equal(key->value->text, "2")) {
        complain(reader, key, "answers of format %.20s need a newer pathgrade", key->value->text);
    }
    return is_format;
}

static void read_answers(Reader *reader, const Yaml *node, int depth) {
    if (node->kind == YAML_MAP) {
        FOR_EACH_YAML (key, node) {
            bool is_heading = depth == 0 && answer_number(key->text) == 0 &&
                              questions_find(reader->questions, key->text) < 0 &&
                              key->value->kind != YAML_TEXT && key->value->count > 1;
            if (is_heading) {
                read_answers(reader, key->value, depth + 1);
            } else if (!read_setting(reader, key)) {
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

static Answers *parse(const char *name, GBytes *source, Reader reader) {
    g_autofree int *lines = reader.lines = g_new0(int, reader.questions->len + 1);
    reader.answers = answers_new(reader.questions);

    g_autoptr(GBytes) mended = mend_separators(source);
    g_autoptr(GError) error = NULL;
    g_autoptr(YamlFile) file = yaml_parse(name, mended, &error);
    if (file == NULL) {
        g_ptr_array_add(reader.problems, text_safe_line(error->message));
    } else {
        read_answers(&reader, file->root, 0);
    }
    return reader.answers;
}

Answers *answers_parse(const char *name, GBytes *source, const GPtrArray *questions,
                       GPtrArray *problems) {
    return parse(name, source, (Reader){.questions = questions, .problems = problems});
}

Answers *answers_parse_key(const char *name, GBytes *source, const GPtrArray *questions,
                           GPtrArray *problems) {
    return parse(name, source,
                 (Reader){.questions = questions, .problems = problems, .is_key = true});
}

char *answers_to_yaml(const Answers *answers, const GPtrArray *questions) {
    GString *out = g_string_new(
        "# Write each answer after its colon, as in \"1: A\". The questions are in quiz.yaml.\n");

    if (questions_need_student(questions)) {
        g_autoptr(GString) id = g_string_new(answers->student);
        g_string_replace(id, "'", "''", 0);
        g_string_append_printf(out,
                               "format: 2\nstudent: '%s'  # your student id; pathgrade quiz draws "
                               "your graphs from it\n",
                               id->str);
    }

    for (guint i = 0; i < questions->len; i++) {
        const Question *question = g_ptr_array_index(questions, i);
        g_autofree char *answer = answer_spelling(question, g_ptr_array_index(answers->given, i));
        g_string_append_printf(out, "%s:%s%s\n", question->id, answer[0] != '\0' ? " " : "",
                               answer);
    }
    return g_string_free(out, FALSE);
}

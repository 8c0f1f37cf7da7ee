#include "kinds/program/compare.h"

#include "base/text.h"
#include "base/yaml_values.h"

#include <math.h>
#include <string.h>

static const char *const TOLERANCES[] = {"within", "within_absolute", "within_relative"};
static const char *const SWITCHES[] = {"exact", "ignore_case"};

static GRegex *line_pattern(const char *text, GError **error) {
    return g_regex_new(text, G_REGEX_RAW, 0, error);
}

static bool read_ignored_lines(json_t *rule, const Yaml *node, GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_prose(node, "ignore_lines", &text, error)) {
        return node == NULL;
    }

    g_autoptr(GError) cause = NULL;
    g_autoptr(GRegex) pattern = line_pattern(text, &cause);
    json_object_set_new(rule, "ignore_lines", json_string(text));
    return pattern != NULL ||
           yaml_fail(node, error, "ignore_lines is a regular expression. %s", cause->message);
}

static bool read_rule(json_t *rule, const Yaml *map, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(TOLERANCES); i++) {
        const Yaml *node = yaml_get(map, TOLERANCES[i]);
        double amount = 0;
        if (!yaml_amount(node, TOLERANCES[i], &amount, error)) {
            return false;
        }
        json_object_set_new(rule, TOLERANCES[i], node != NULL ? json_real(amount) : NULL);
    }

    for (size_t i = 0; i < G_N_ELEMENTS(SWITCHES); i++) {
        bool is_on = false;
        if (!yaml_flag(yaml_get(map, SWITCHES[i]), SWITCHES[i], &is_on, error)) {
            return false;
        }
        json_object_set_new(rule, SWITCHES[i], is_on ? json_true() : NULL);
    }
    return read_ignored_lines(rule, yaml_get(map, "ignore_lines"), error);
}

bool comparison_read(Exercise *exercise, const Yaml *node, GError **error) {
    static const char *const words[] = {"words", "exact", NULL};
    static const char *const keys[] = {"within", "within_absolute", "within_relative",
                                       "exact",  "ignore_case",     "ignore_lines",
                                       NULL};

    if (node == NULL || node->kind != YAML_MAP) {
        int word = 0;
        bool is_read = yaml_choice(node, "compare", words, &word, error);
        json_object_set_new(exercise->settings, "compare", json_string(words[word]));
        return is_read;
    }

    json_t *rule = json_object();
    json_object_set_new(exercise->settings, "compare", rule);
    return yaml_check_keys(node, "compare", keys, error) && read_rule(rule, node, error);
}

static double tolerance(const json_t *rule, const char *key) {
    const json_t *own = json_object_get(rule, key);
    const json_t *amount = own != NULL ? own : json_object_get(rule, "within");
    return amount != NULL ? json_number_value(amount) : -1;
}

Comparison comparison_of(const Exercise *exercise) {
    const json_t *rule = json_object_get(exercise->settings, "compare");
    const char *ignored = json_string_value(json_object_get(rule, "ignore_lines"));

    return (Comparison){.is_exact = g_strcmp0(json_string_value(rule), "exact") == 0 ||
                                    json_is_true(json_object_get(rule, "exact")),
                        .ignores_case = json_is_true(json_object_get(rule, "ignore_case")),
                        .ignored_lines = ignored != NULL ? line_pattern(ignored, NULL) : NULL,
                        .absolute = tolerance(rule, "within_absolute"),
                        .relative = tolerance(rule, "within_relative")};
}

void comparison_clear(Comparison *comparison) {
    g_clear_pointer(&comparison->ignored_lines, g_regex_unref);
}

typedef struct {
    const char *bytes;
    size_t size;
    size_t at;
    size_t looked_to; /* Lines that begin before this have been tried on the pattern. */
} Text;

static Text text_of(GBytes *bytes) {
    Text text = {0};
    text.bytes = g_bytes_get_data(bytes, &text.size);
    return text;
}

static void skip_ignored_lines(const Comparison *comparison, Text *text) {
    while (comparison->ignored_lines != NULL && text->at == text->looked_to &&
           text->at < text->size) {
        const char *line = text->bytes + text->at;
        const char *feed = memchr(line, '\n', text->size - text->at);
        size_t length = feed != NULL ? (size_t)(feed - line) : text->size - text->at;

        text->looked_to += length + (feed != NULL);
        if (g_regex_match_full(comparison->ignored_lines, line, (gssize)length, 0, 0, NULL, NULL)) {
            text->at = text->looked_to;
        }
    }
}

/* The white space that it stands at, or 0. */
static int space_at(const Text *text) {
    int byte = text->at < text->size ? (unsigned char)text->bytes[text->at] : '\0';
    return g_ascii_isspace(byte) || byte == '\v' ? byte : '\0';
}

static size_t word_length(Text text) {
    size_t first = text.at;
    while (text.at < text.size && space_at(&text) == '\0') {
        text.at++;
    }
    return text.at - first;
}

static bool read_number(const Text *text, size_t length, double *number) {
    enum { LONGEST_NUMBER = 400 };
    g_autofree char *word =
        length > 0 && length <= LONGEST_NUMBER ? g_strndup(text->bytes + text->at, length) : NULL;
    return word != NULL && strlen(word) == length && text_to_number(word, number);
}

static bool have_same_letters(const Comparison *comparison, const char *left, const char *right,
                              size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool is_same = comparison->ignores_case
                           ? g_ascii_tolower(left[i]) == g_ascii_tolower(right[i])
                           : left[i] == right[i];
        if (!is_same) {
            return false;
        }
    }
    return true;
}

static bool words_agree(const Comparison *comparison, const Text *expected, size_t due,
                        const Text *output, size_t given) {
    if (due == given && have_same_letters(comparison, expected->bytes + expected->at,
                                          output->bytes + output->at, due)) {
        return true;
    }

    /* The tolerance itself is a sum of fractions, so it is stretched by a hair. */
    double right = 0;
    double printed = 0;
    return (comparison->absolute >= 0 || comparison->relative >= 0) &&
           read_number(expected, due, &right) && read_number(output, given, &printed) &&
           fabs(printed - right) <=
               fmax(comparison->absolute, comparison->relative * fabs(right)) * (1 + 1e-9);
}

static Difference compare_texts(const Comparison *comparison, Text expected, Text output,
                                bool with_spacing) {
    while (true) {
        skip_ignored_lines(comparison, &expected);
        skip_ignored_lines(comparison, &output);
        Difference here = {true, expected.at, output.at, false};

        if (with_spacing && space_at(&expected) != space_at(&output)) {
            return here;
        }
        if (space_at(&expected) != '\0' || space_at(&output) != '\0') {
            expected.at += space_at(&expected) != '\0';
            output.at += space_at(&output) != '\0';
            continue;
        }

        size_t due = word_length(expected);
        size_t given = word_length(output);
        if (due == 0 && given == 0) {
            return (Difference){0};
        }
        if (!words_agree(comparison, &expected, due, &output, given)) {
            return here;
        }
        expected.at += due;
        output.at += given;
    }
}

Difference outputs_compare(const Comparison *comparison, GBytes *expected, GBytes *output) {
    if (g_bytes_equal(expected, output)) {
        return (Difference){0};
    }

    Difference of_words = compare_texts(comparison, text_of(expected), text_of(output), false);
    if (!comparison->is_exact) {
        return of_words;
    }

    Difference of_all = compare_texts(comparison, text_of(expected), text_of(output), true);
    of_all.is_of_spacing = of_all.differs && !of_words.differs;
    return of_all;
}

GBytes *text_as_typed(GBytes *saved) {
    Text text = text_of(saved);
    if (text.size == 0 || memchr(text.bytes, '\0', text.size) != NULL) {
        return g_bytes_ref(saved);
    }

    GString *plain = g_string_sized_new(text.size);
    text.at = text.size >= 3 && memcmp(text.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (; text.at < text.size; text.at++) {
        bool ends_line = text.at + 1 < text.size && text.bytes[text.at + 1] == '\n';
        if (text.bytes[text.at] != '\r' || !ends_line) {
            g_string_append_c(plain, text.bytes[text.at]);
        }
    }
    return g_string_free_to_bytes(plain);
}

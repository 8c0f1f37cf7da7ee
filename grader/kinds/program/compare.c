#include "kinds/program/compare.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t size;
    size_t at;
} Text;

static Text text_of(GBytes *bytes) {
    Text text = {0};
    text.bytes = g_bytes_get_data(bytes, &text.size);
    return text;
}

/* Moves to the next word, and returns its length. That is 0 at the end. */
static size_t next_word(Text *text) {
    while (text->at < text->size && g_ascii_isspace(text->bytes[text->at])) {
        text->at++;
    }

    size_t length = 0;
    while (text->at + length < text->size && !g_ascii_isspace(text->bytes[text->at + length])) {
        length++;
    }
    return length;
}

static bool read_number(const Text *text, size_t length, double *number) {
    enum { LONGEST_NUMBER = 400 };
    g_autofree char *word =
        length > 0 && length <= LONGEST_NUMBER ? g_strndup(text->bytes + text->at, length) : NULL;
    return word != NULL && strlen(word) == length && text_to_number(word, number);
}

/* `within` is below 0 if numbers are words like any other. */
static Difference compare_words(Text expected, Text output, double within) {
    while (true) {
        size_t due = next_word(&expected);
        size_t given = next_word(&output);
        if (due == 0 && given == 0) {
            return (Difference){0};
        }

        double right = 0;
        double printed = 0;
        bool is_same = due == given &&
                       memcmp(expected.bytes + expected.at, output.bytes + output.at, due) == 0;
        bool is_near = !is_same && within >= 0 && read_number(&expected, due, &right) &&
                       read_number(&output, given, &printed) &&
                       fabs(printed - right) <= within * fmax(fabs(right), 1) * (1 + 1e-9);
        if (!is_same && !is_near) {
            return (Difference){true, expected.at, output.at, false};
        }

        expected.at += due;
        output.at += given;
    }
}

/* A file of answers may have lost its last line feed, so that one is never required. */
static Difference compare_bytes(Text expected, Text output) {
    expected.size -= expected.size > 0 && expected.bytes[expected.size - 1] == '\n';
    output.size -= output.size > 0 && output.bytes[output.size - 1] == '\n';

    size_t at = 0;
    while (at < expected.size && at < output.size && expected.bytes[at] == output.bytes[at]) {
        at++;
    }
    return (Difference){at < expected.size || at < output.size, at, at, false};
}

Difference outputs_compare(const Exercise *exercise, GBytes *expected, GBytes *output) {
    const json_t *rule = json_object_get(exercise->settings, "compare");
    const json_t *within = json_object_get(rule, "within");
    Difference of_words = compare_words(text_of(expected), text_of(output),
                                        within != NULL ? json_number_value(within) : -1);
    if (g_strcmp0(json_string_value(rule), "exact") != 0) {
        return of_words;
    }

    Difference of_bytes = compare_bytes(text_of(expected), text_of(output));
    of_bytes.is_of_spacing = of_bytes.differs && !of_words.differs;
    return of_bytes;
}

GBytes *text_as_typed(GBytes *saved) {
    Text text = text_of(saved);
    GString *plain = g_string_sized_new(text.size + 1);

    text.at = text.size >= 3 && memcmp(text.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (; text.at < text.size; text.at++) {
        bool is_return = text.bytes[text.at] == '\r';
        if (!is_return || text.at + 1 == text.size || text.bytes[text.at + 1] != '\n') {
            g_string_append_c(plain, is_return ? '\n' : text.bytes[text.at]);
        }
    }

    if (plain->len > 0 && plain->str[plain->len - 1] != '\n') {
        g_string_append_c(plain, '\n');
    }
    return g_string_free_to_bytes(plain);
}

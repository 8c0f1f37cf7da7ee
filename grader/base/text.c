#include "base/text.h"

#include <math.h>
#include <string.h>

enum { WRAP_COLUMNS = 96, LONGEST_SUGGESTED_WORD = 40, MOST_CHOICES_LISTED = 16 };

static bool is_harmless(gunichar character) {
    if (character == '\n' || character == '\t') {
        return true;
    }
    bool reorders_text = (character >= 0x2028 && character <= 0x202e) ||
                         (character >= 0x2066 && character <= 0x2069);
    return g_unichar_validate(character) && !g_unichar_iscntrl(character) && !reorders_text &&
           character != 0xfffe && character != 0xffff;
}

/* GitHub's runner obeys "##[" anywhere in a log, and "::" at the start of a line. Wrapping can put
 * any word there. */
static bool opens_command(const char *at, const char *begin, const char *end) {
    if (end - at >= 3 && memcmp(at, "##[", 3) == 0) {
        return true;
    }
    return end - at >= 2 && memcmp(at, "::", 2) == 0 && (at == begin || !g_ascii_isalnum(at[-1]));
}

char *text_safe(const char *bytes, gssize length) {
    const char *end = bytes + (length < 0 ? strlen(bytes) : (size_t)length);
    GString *safe = g_string_sized_new((size_t)(end - bytes));
    for (const char *at = bytes; at < end;) {
        gunichar character = g_utf8_get_char_validated(at, end - at);
        if (character == '\r' && at + 1 < end && at[1] == '\n') {
            at++;
        } else if (is_harmless(character) && !opens_command(at, bytes, end)) {
            g_string_append_unichar(safe, character);
            at = g_utf8_next_char(at);
        } else {
            g_string_append_printf(safe, "\\x%02x", (unsigned char)*at++);
        }
    }

    return g_string_free(safe, FALSE);
}

char *text_safe_line(const char *text) {
    return g_strdelimit(text_safe(text, -1), "\n\t", ' ');
}

char *text_exact_number(double value) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, sizeof text, formats[i], value);
        if (g_ascii_strtod(text, NULL) == value) {
            break;
        }
    }
    return g_strdup(text);
}

bool text_to_number(const char *text, double *value) {
    char *end = NULL;
    *value = g_ascii_strtod(text, &end) + 0.0; /* Adding 0 turns -0 into 0. */
    return end != text && *end == '\0' && isfinite(*value) && strpbrk(text, "xX") == NULL;
}

static int name_character(char character) {
    return character == '-' || character == ' ' ? '_' : g_ascii_tolower(character);
}

bool text_same_name(const char *left, const char *right) {
    while (*left != '\0' && name_character(*left) == name_character(*right)) {
        left++;
        right++;
    }
    return *left == '\0' && *right == '\0';
}

static int edit_distance(const char *left, const char *right) {
    int length = (int)strlen(left);
    int row[LONGEST_SUGGESTED_WORD + 1];
    for (int i = 0; i <= length; i++) {
        row[i] = i;
    }

    for (; *right != '\0'; right++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            int replaced = diagonal + (name_character(left[i - 1]) != name_character(*right));
            diagonal = row[i];
            int inserted = MIN(row[i], row[i - 1]) + 1;
            row[i] = MIN(replaced, inserted);
        }
    }

    return row[length];
}

char *text_suggestion(const char *word, const char *const *choices) {
    const char *nearest = NULL;
    size_t length = strlen(word);
    int least = length <= 3 ? 2 : 3 + (int)length / 6;
    int count = 0;

    for (; choices[count] != NULL; count++) {
        int distance =
            length > LONGEST_SUGGESTED_WORD ? least : edit_distance(word, choices[count]);
        if (distance < least) {
            least = distance;
            nearest = choices[count];
        }
    }

    if (nearest != NULL) {
        return g_strdup_printf("Did you mean \"%s\"?", nearest);
    }

    GString *list = g_string_new("The choices are ");
    for (int i = 0; i < MIN(count, MOST_CHOICES_LISTED); i++) {
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", choices[i]);
    }

    g_string_append(list, count > MOST_CHOICES_LISTED ? " and more." : ".");
    return g_string_free(list, FALSE);
}

int text_choose(const char *word, const char *const *choices, const char *complaint,
                GError **error) {
    for (int i = 0; choices[i] != NULL; i++) {
        if (text_same_name(word, choices[i])) {
            return i;
        }
    }

    g_autofree char *suggestion = text_suggestion(word, choices);
    fail_input(error, "%s \"%.60s\". %s", complaint, word, suggestion);
    return -1;
}

void text_append_wrapped(GString *out, const char *lead, const char *text) {
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
    long indent = g_utf8_strlen(lead, -1);
    long column = indent;
    g_string_append(out, lead);
    for (char **word = words; *word != NULL; word++) {
        long width = g_utf8_strlen(*word, -1);
        if (width == 0) {
            continue;
        }
        if (column > indent && column + 1 + width > WRAP_COLUMNS) {
            g_string_append_printf(out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent) {
            g_string_append_c(out, ' ');
            column++;
        }

        g_string_append(out, *word);
        column += width;
    }
    g_string_append_c(out, '\n');
}

void text_append_lines(GString *out, const char *lead, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *margin = g_strnfill((gsize)g_utf8_strlen(lead, -1), ' ');

    for (char **line = lines; *line != NULL; line++) {
        const char *start = line == lines ? lead : margin;
        if (g_utf8_strlen(start, -1) + g_utf8_strlen(*line, -1) > WRAP_COLUMNS) {
            text_append_wrapped(out, start, *line);
        } else {
            g_string_append_printf(out, "%s%s\n", **line != '\0' ? start : "", *line);
        }
    }
}

void text_append_indented(GString *out, const char *prefix, const char *text) {
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        bool blank = length == 0 && prefix[strspn(prefix, " ")] == '\0';
        g_string_append_printf(out, "%s%.*s\n", blank ? "" : prefix, (int)length, text);
        text += length + (text[length] == '\n');
    }
}

char *text_shell_word(const char *text) {
    g_autofree char *safe = text_safe_line(text);
    bool plain = safe[strspn(safe, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-./+")] == '\0';
    return plain ? g_steal_pointer(&safe) : g_shell_quote(safe);
}

int text_telling_digits(double one, double other) {
    enum { MOST_DIGITS = 12 };
    double larger = fmax(fabs(one), fabs(other));
    int digits = larger >= 1 && isfinite(larger) ? (int)log10(larger) + 3 : 3;

    for (; digits < MOST_DIGITS && fabs(one - other) > larger * 1e-12; digits++) {
        g_autofree char *first = g_strdup_printf("%.*g", digits, one);
        g_autofree char *second = g_strdup_printf("%.*g", digits, other);
        if (!g_str_equal(first, second)) {
            break;
        }
    }
    return MIN(digits, MOST_DIGITS);
}

char *text_points(double value) {
    return text_exact_number(round(value * 100) / 100);
}

GPtrArray *texts_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

void texts_add(GPtrArray *texts, const char *format, ...) {
    g_autofree char *text = TEXT_FROM_ARGUMENTS(format);
    g_ptr_array_add(texts, text_safe_line(text));
}

void texts_add_all(GPtrArray *texts, const GPtrArray *more) {
    FOR_EACH (char, text, more) {
        g_ptr_array_add(texts, g_strdup(text));
    }
}

bool texts_hold(const GPtrArray *texts, const char *text) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}

GHashTable *text_table_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

GPtrArray *texts_of_lines(GBytes *lines) {
    g_autofree char *whole =
        text_safe(g_bytes_get_size(lines) > 0 ? g_bytes_get_data(lines, NULL) : "",
                  (gssize)g_bytes_get_size(lines));
    g_auto(GStrv) all = g_strsplit(whole, "\n", -1);
    GPtrArray *texts = texts_new();

    for (char **line = all; *line != NULL; line++) {
        if (**line != '\0') {
            texts_add(texts, "%s", *line);
        }
    }
    return texts;
}

char *text_joined(const GPtrArray *texts, const char *separator) {
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++) {
        g_string_append_printf(joined, "%s%s", i > 0 ? separator : "",
                               (const char *)g_ptr_array_index(texts, i));
    }
    return g_string_free(joined, FALSE);
}

int text_compare_at(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char **text_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(
        pattern, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match)) {
        return NULL;
    }

    int count = g_regex_get_capture_count(regex) + 1;
    char **groups = g_new0(char *, (gsize)count + 1);
    for (int i = 0; i < count; i++) {
        groups[i] =
            i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup("");
    }
    return groups;
}

char *text_with_commas(int number) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d", number);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3) {
        g_string_insert_c(text, at, ',');
    }
    return g_string_free(text, FALSE);
}

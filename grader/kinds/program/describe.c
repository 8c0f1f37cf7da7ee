#include "kinds/program/describe.h"

#include "base/text.h"
#include "kinds/describe.h"
#include "kinds/program/bench.h"
#include "kinds/program/compare.h"

#include <string.h>

enum { MOST_LINES = 14, LINES_BEFORE = 8, WIDTH = 76, MOST_IN_JSON = 8000 };

#define NO_MARK G_MAXSIZE

typedef struct {
    GString *out;
    size_t mark; /* the offset of the first difference */
    bool shows_spacing;
} Listing;

static char *visible(const Listing *listing, const char *bytes, size_t size) {
    g_autofree char *safe = text_safe(bytes, (gssize)size);
    GString *text = g_string_new(safe);

    g_string_replace(text, "\t", listing->shows_spacing ? "→" : " ", 0);
    g_string_replace(text, " ", listing->shows_spacing ? "·" : " ", 0);
    return g_string_free(text, FALSE);
}

/* A long line is cut round the mark. */
static void add_line(const Listing *listing, const char *text, size_t first, size_t end,
                     bool is_ended) {
    bool is_marked = listing->mark >= first && listing->mark <= end;
    size_t from = is_marked && listing->mark - first > WIDTH ? listing->mark - WIDTH / 2 : first;
    size_t to = MIN(end, from + WIDTH + WIDTH / 4);
    const char *lead = from > first ? "..." : "";

    g_autofree char *shown = visible(listing, text + from, to - from);
    g_string_append_printf(listing->out, "  | %s%s%s\n", lead, shown,
                           to < end                             ? "..."
                           : listing->shows_spacing && is_ended ? "↵"
                                                                : "");
    if (is_marked) {
        g_autofree char *before = visible(listing, text + from, listing->mark - from);
        g_string_append_printf(listing->out, "    %*s^ the first difference\n",
                               (int)(strlen(lead) + (size_t)g_utf8_strlen(before, -1)), "");
    }
}

static void add_text(const Listing *listing, const char *heading, GBytes *bytes) {
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    g_string_append_printf(listing->out, "%s:%s\n", heading, size == 0 ? " nothing" : "");

    int marked_line = 0;
    for (size_t at = 0; listing->mark != NO_MARK && at < listing->mark; at++) {
        marked_line += text[at] == '\n';
    }
    int skipped = marked_line >= MOST_LINES ? marked_line - LINES_BEFORE : 0;
    if (skipped > 0) {
        g_string_append_printf(listing->out, "    (%d lines that are alike)\n", skipped);
    }

    size_t first = 0;
    for (int line = 0; first < size && line < skipped + MOST_LINES; line++) {
        const char *feed = memchr(text + first, '\n', size - first);
        size_t end = feed != NULL ? (size_t)(feed - text) : size;
        if (line >= skipped) {
            add_line(listing, text, first, end, feed != NULL);
        }
        first = end + 1;
    }

    if (first < size) {
        g_string_append(listing->out, "    (and more)\n");
    } else if (size > 0 && listing->mark == first) {
        g_string_append(listing->out, "    ^ it ends here\n");
    }
}

static json_t *text_json(GBytes *bytes) {
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    g_autofree char *safe = text_safe(size > 0 ? text : "", (gssize)MIN(size, MOST_IN_JSON));
    return json_string(safe);
}

static void add_question(GString *out, const ProgramCase *question) {
    const Listing plain = {out, NO_MARK, false};

    if (question->arguments[0] != NULL) {
        g_autofree char *joined = g_strjoinv(" ", question->arguments);
        g_autofree char *safe = text_safe_line(joined);
        g_string_append_printf(out, "arguments: %s\n", safe);
    }
    add_text(&plain,
             g_strv_contains((const char *const *)question->arguments, INPUT_FILE) ? INPUT_FILE
                                                                                   : "input",
             question->input);
    FOR_EACH_FILE (file, question->files) {
        g_autofree char *name = text_safe_line(file.path);
        add_text(&plain, name, file.bytes);
    }
}

void program_describe(const Exercise *exercise, const Case *run, Example *example) {
    const ProgramCase *question = program_case(run);
    g_autoptr(GBytes) output = case_output(run);
    bool has_many_answers = bench_has(question->bench, HELPER_VALIDATOR);
    bool is_wrong = case_returned(run) && case_is_wrong(run);
    Difference difference = is_wrong && !has_many_answers
                                ? outputs_compare(exercise, question->expected, output)
                                : (Difference){0};

    GString *out = g_string_new(NULL);
    add_question(out, question);
    if (case_is_wrong(run)) {
        add_text(&(Listing){out, difference.differs ? difference.in_expected : NO_MARK,
                            difference.is_of_spacing},
                 has_many_answers ? "one right output" : "expected", question->expected);
        add_text(&(Listing){out, difference.differs ? difference.in_output : NO_MARK,
                            difference.is_of_spacing},
                 "your output", output);
    }

    example_begin(example, run);
    example->drawing = g_string_free(out, FALSE);
    example->effort = (int)MIN(g_bytes_get_size(question->input), G_MAXINT / 2);
    example->facts = json_pack("{s:o, s:o, s:o, s:s*}", "input", text_json(question->input),
                               "expected", text_json(question->expected), "output",
                               text_json(output), "stderr", example->output);

    if (!case_returned(run)) {
        note_ending(example->notes, run);
    } else if (is_wrong && question->complaint != NULL) {
        note_lines(example->notes, question->complaint);
    } else if (difference.is_of_spacing) {
        texts_add(example->notes,
                  "only the white space differs: · is a space, → a tab and ↵ the end of a line");
    }
}

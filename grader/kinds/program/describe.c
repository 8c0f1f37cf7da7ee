#include "kinds/program/describe.h"

#include "base/text.h"
#include "kinds/describe.h"
#include "kinds/program/judge.h"
#include "kinds/program/validator.h"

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

static void add_question(GString *out, const Case *run) {
    enum { MOST_FILES_SHOWN = 4 };
    const ProgramCase *question = program_case(run);
    const Listing plain = {out, NO_MARK, false};

    if (question->arguments[0] != NULL) {
        g_autofree char *joined = g_strjoinv(" ", question->arguments);
        g_autofree char *safe = text_safe_line(joined);
        g_string_append_printf(out, "arguments: %s\n", safe);
    }
    if (!run->input_is_a_file) {
        add_text(&plain, "input", question->input);
    }

    int count = 0;
    FOR_EACH_FILE (file, run->files) {
        g_autofree char *name = text_safe_line(file.path);
        if (++count <= MOST_FILES_SHOWN) {
            add_text(&plain, name, file.bytes);
        }
    }
    if (count > MOST_FILES_SHOWN) {
        g_string_append_printf(out, "(and %d more of its files)\n", count - MOST_FILES_SHOWN);
    }
}

static void add_both(GString *out, Difference difference, const char *const headings[2],
                     GBytes *expected, GBytes *output) {
    add_text(&(Listing){out, difference.differs ? difference.in_expected : NO_MARK,
                        difference.is_of_spacing},
             headings[0], expected);
    add_text(&(Listing){out, difference.differs ? difference.in_output : NO_MARK,
                        difference.is_of_spacing},
             headings[1], output);
}

static Difference add_wrong_file(GString *out, const Case *run, const Answer *answer) {
    Difference difference = {0};
    const char *file = case_wrong_file(run, &difference);
    bool was_written = answer->files != NULL && tree_holds(answer->files, file);

    g_autofree char *name = text_safe_line(file);
    g_autofree char *due = g_strconcat("expected in ", name, NULL);
    g_autofree char *own =
        g_strconcat("your ", name, was_written ? "" : ", which is not there", NULL);
    g_autoptr(GBytes) expected = answer_file(&program_case(run)->expected, file);
    g_autoptr(GBytes) written = answer_file(answer, file);
    add_both(out, difference, (const char *[]){due, own}, expected, written);
    return difference;
}

static Difference add_wrong_output(GString *out, const Case *run, const Answer *answer) {
    const ProgramCase *question = program_case(run);
    bool has_many_answers = bench_has(question->bench, HELPER_VALIDATOR);
    Difference difference = {0};
    if (case_returned(run) && !has_many_answers) {
        difference = outputs_compare(&question->bench->comparison, question->expected.printed,
                                     answer->printed);
    }

    add_both(out, difference,
             (const char *[]){has_many_answers ? "one right output" : "expected", "your output"},
             question->expected.printed, answer->printed);
    return difference;
}

static void add_notes(GPtrArray *notes, const Case *run, Difference difference) {
    const ProgramCase *question = program_case(run);
    const Verdict *verdict = question->verdict;

    if (!case_returned(run)) {
        note_ending(notes, run);
    }
    if (question->ran_out_of_time && run->trace->ending == END_STEP_LIMIT) {
        texts_add(notes, "left to run, it had not ended at the limit of %d ms",
                  question->bench->exercise->limits.cpu_ms);
    }
    if (g_strcmp0(run->symptoms[CRITERION_TESTS], "wrong-exit-status") == 0) {
        texts_add(notes, "it ended with status %d, and here the status must %sbe 0",
                  run->trace->code, run->trace->code == 0 ? "not " : "");
    }
    if (difference.is_of_spacing) {
        texts_add(notes,
                  "only the white space differs: · is a space, → a tab and ↵ the end of a line");
    }

    if (verdict != NULL && !verdict->is_accepted && verdict->for_student != NULL) {
        note_lines(notes, verdict->for_student);
    }
    if (verdict != NULL && verdict->for_staff != NULL && question->bench->grading->staff) {
        g_autofree char *told = g_strconcat("for the staff: ", verdict->for_staff, NULL);
        note_lines(notes, told);
    }
}

void program_describe(const Case *run, Example *example) {
    const ProgramCase *question = program_case(run);
    g_auto(Answer) answer = case_answer(run);
    Difference difference = {0};

    GString *out = g_string_new(NULL);
    add_question(out, run);
    if (g_strcmp0(run->symptoms[CRITERION_TESTS], "wrong-file") == 0) {
        difference = add_wrong_file(out, run, &answer);
    } else if (case_is_wrong(run)) {
        difference = add_wrong_output(out, run, &answer);
    }

    example_begin(example, run);
    example->drawing = g_string_free(out, FALSE);
    example->effort = (int)MIN(g_bytes_get_size(question->input), G_MAXINT / 2);
    example->facts = json_pack("{s:o, s:o, s:o, s:s*}", "input", text_json(question->input),
                               "expected", text_json(question->expected.printed), "output",
                               text_json(answer.printed), "stderr", example->output);
    add_notes(example->notes, run, difference);
}

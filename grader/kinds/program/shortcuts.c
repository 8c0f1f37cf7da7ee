#include "kinds/program/shortcuts.h"

#include "base/each.h"
#include "kinds/program/judge.h"

static bool is_readable(const Case *run) {
    return !run->is_generated && !run->is_hidden;
}

/* All of an answer that is judged, one part after another. */
static GBytes *judged_bytes(const Case *run, const Answer *answer) {
    const Bench *bench = program_case(run)->bench;
    GByteArray *all = g_bytes_unref_to_array(g_bytes_ref(answer->printed));

    for (char **name = bench->outputs; *name != NULL; name++) {
        g_autoptr(GBytes) file = answer_file(answer, *name);
        g_byte_array_append(all, g_bytes_get_data(file, NULL), (guint)g_bytes_get_size(file));
    }

    guint8 has_failed = judges_exit_status(bench->exercise) && answer->status != 0;
    return g_byte_array_free_to_bytes(g_byte_array_append(all, &has_failed, 1));
}

static GBytes *answer_given(const Case *run) {
    g_auto(Answer) answer = case_answer(run);
    return judged_bytes(run, &answer);
}

static bool prints_one_thing_for_every_input(const GPtrArray *cases) {
    g_autoptr(GBytes) first = NULL;
    const Case *first_case = NULL;
    bool answers_differ = false;
    bool any_wrong = false;

    FOR_EACH (Case, run, cases) {
        if (!case_returned(run)) {
            continue;
        }

        g_autoptr(GBytes) output = answer_given(run);
        if (first == NULL) {
            first = g_bytes_ref(output);
            first_case = run;
        }
        if (!g_bytes_equal(output, first)) {
            return false;
        }
        any_wrong |= case_is_wrong(run);

        g_autoptr(GBytes) due = judged_bytes(run, &program_case(run)->expected);
        g_autoptr(GBytes) first_due = judged_bytes(run, &program_case(first_case)->expected);
        answers_differ |= !g_bytes_equal(due, first_due);
    }
    return answers_differ && any_wrong;
}

/* A program that looks its answers up has only those to give, and perhaps one more for the rest.
 * One that is merely wrong prints something new for a new input, and keeps its share. */
static bool is_fitted_to_readable_cases(const GPtrArray *cases) {
    enum { LEAST_UNREAD = 4, PERCENT_OF_NEARLY_ALL = 80, MOST_OTHER_OUTPUTS = 1 };
    g_autoptr(GHashTable) outputs =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    FOR_EACH (Case, run, cases) {
        if (is_readable(run) && (!case_returned(run) || case_is_wrong(run))) {
            return false;
        }
        if (is_readable(run)) {
            g_hash_table_add(outputs, answer_given(run));
        }
    }

    guint looked_up = g_hash_table_size(outputs);
    int unread = 0;
    int wrong = 0;
    FOR_EACH (Case, run, cases) {
        if (!is_readable(run) && run->type->is_ordinary(run)) {
            unread++;
            wrong += case_returned(run) && case_is_wrong(run);
        }
        if (case_returned(run)) {
            g_hash_table_add(outputs, answer_given(run));
        }
    }

    return looked_up > 0 && unread >= LEAST_UNREAD &&
           is_share_of(wrong, unread, PERCENT_OF_NEARLY_ALL) &&
           g_hash_table_size(outputs) <= looked_up + MOST_OTHER_OUTPUTS;
}

const char *program_ignores_input(const GPtrArray *cases) {
    if (prints_one_thing_for_every_input(cases)) {
        return "same-output-always";
    }
    return is_fitted_to_readable_cases(cases) ? "fitted-to-the-tests" : NULL;
}

#include "kinds/program/shortcuts.h"

#include "base/each.h"
#include "kinds/program/case.h"

static bool is_readable(const Case *run) {
    return !run->is_generated && !run->is_hidden;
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

        g_autoptr(GBytes) output = case_output(run);
        if (first == NULL) {
            first = g_bytes_ref(output);
            first_case = run;
        }
        if (!g_bytes_equal(output, first)) {
            return false;
        }
        any_wrong |= case_is_wrong(run);
        answers_differ |=
            !g_bytes_equal(program_case(run)->expected, program_case(first_case)->expected);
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
            g_hash_table_add(outputs, case_output(run));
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
            g_hash_table_add(outputs, case_output(run));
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

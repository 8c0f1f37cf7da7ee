#include "kinds/program/verify.h"

#include "base/checklist.h"
#include "base/text.h"
#include "kinds/program/cases.h"
#include "kinds/program/validator.h"

#include <string.h>

static void check_statuses(const Exercise *exercise, const GPtrArray *cases, GPtrArray *checklist) {
    guint failing = 0;
    FOR_EACH (Case, run, cases) {
        failing += program_case(run)->expected.status != 0;
    }

    bool is_decided = json_object_get(exercise->settings, "exit_status") != NULL;
    if (failing > 0 && failing < cases->len && !is_decided) {
        checklist_add(
            checklist, CHECK_WARNING,
            "%s: the reference ends with a status other than 0 on %u of %u cases, and that "
            "is not judged. Write \"exit_status: true\" to judge it, or false",
            exercise->name, failing, cases->len);
    }
}

typedef struct {
    const char *what;
    const char *pattern; /* Each match in a right output is replaced. */
    const char *replacement;
    bool is_never_right;
} Junk;

static const Junk JUNK[] = {
    {"no output", "(?s).+", "", false},
    {"a line of words", "(?s)\\A.*\\z", "this is no answer at all\n", true},
    {"bytes that are no text", "(?s)\\A.*\\z", "\xff\xfe\x01%s%n\x80", true},
    {"huge numbers", "\\d+", "900000000", false},
    {"huge negative numbers", "\\d+", "-900000000", false},
    {"numbers that fit no type", "\\d+", "99999999999999999999999", false},
    {"zeros", "\\d+", "0", false},
    {"a huge last number", "\\d+(?=\\D*\\z)", "900000000", false},
    {"an output that stops after its first word", "(?s)(?<=\\S)\\s.*", "", false},
};

static GBytes *junk_output(const Junk *junk, const Case *run) {
    size_t size = 0;
    const char *right = g_bytes_get_data(program_case(run)->expected.printed, &size);
    g_autoptr(GRegex) pattern = g_regex_new(junk->pattern, G_REGEX_RAW, 0, NULL);

    /* An answer that is only a hint may hold no number to spoil. */
    char *text =
        g_regex_replace_literal(pattern, size > 0 ? right : "1 1\n", size > 0 ? (gssize)size : -1,
                                0, junk->replacement, 0, NULL);
    return text != NULL ? g_bytes_new_take(text, strlen(text)) : g_bytes_new_static("", 0);
}

/* Returns whether the validator dealt with it. */
static bool try_junk(Bench *bench, const Junk *junk, const Case *run, GPtrArray *checklist) {
    const char *name = bench->exercise->name;
    g_autoptr(GBytes) output = junk_output(junk, run);
    const Verdict *verdict = validator_ask(bench, run, output);

    if (verdict->failure != NULL) {
        checklist_add(
            checklist, CHECK_FAILED,
            "%s: the validator fails on %s, in the case %s: %s. A student who printed that "
            "would get no score",
            name, junk->what, run->name, verdict->failure);
        return false;
    }
    if (verdict->is_accepted && junk->is_never_right) {
        checklist_add(checklist, CHECK_WARNING, "%s: the validator accepts %s, in the case %s",
                      name, junk->what, run->name);
        return false;
    }
    return true;
}

static void check_validator(Bench *bench, const GPtrArray *cases, GPtrArray *checklist) {
    enum { CASES_TRIED = 4 };
    int tried = 0;

    for (guint i = 0; i < MIN(cases->len, CASES_TRIED); i++) {
        for (size_t kind = 0; kind < G_N_ELEMENTS(JUNK); kind++, tried++) {
            if (!try_junk(bench, &JUNK[kind], g_ptr_array_index(cases, i), checklist)) {
                return;
            }
        }
    }
    checklist_add(checklist, CHECK_OK, "%s: the validator deals with %d outputs of junk",
                  bench->exercise->name, tried);
}

bool program_verify(const Grading *grading, const Exercise *exercise, GPtrArray *checklist,
                    GError **error) {
    g_autoptr(Bench) bench = bench_new(grading, exercise);
    if (!bench_has(bench, HELPER_REFERENCE) && !exercise->needs_no_solution) {
        return true; /* That it lacks a solution is told already. */
    }

    g_autoptr(GPtrArray) cases = program_cases(bench, error);
    if (cases == NULL) {
        return false;
    }

    check_statuses(exercise, cases, checklist);
    if (bench_has(bench, HELPER_VALIDATOR)) {
        check_validator(bench, cases, checklist);
    }
    return true;
}

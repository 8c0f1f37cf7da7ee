#include "kinds/program/answers.h"

#include "base/each.h"
#include "kinds/program/validator.h"

static GBytes *without_last_line_feed(GBytes *bytes) {
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    return g_bytes_new_from_bytes(bytes, 0, size - (size > 0 && text[size - 1] == '\n'));
}

/* An editor may have added the last line feed, or lost it. */
static bool is_saved_form_of(const Bench *bench, GBytes *written, GBytes *printed) {
    g_autoptr(GBytes) plain = text_as_typed(printed);
    g_autoptr(GBytes) due = without_last_line_feed(written);
    g_autoptr(GBytes) given = without_last_line_feed(plain);
    return !outputs_compare(&bench->comparison, due, given).differs;
}

static const char *shown_name(const Bench *bench, const Case *run) {
    return run->name == NULL || (run->is_hidden && !bench->grading->staff) ? "a case" : run->name;
}

/* The answer is the reference's. A written one stays where it tells more: it is a hint for the
 * validator, or has the numbers that a tolerance is measured from. */
static bool take_answer(Bench *bench, Case *run, GError **error) {
    g_auto(Answer) answer = case_answer(run);
    GBytes *written = program_case(run)->expected.printed;
    bool is_a_hint = bench_has(bench, HELPER_VALIDATOR);

    if (written != NULL && !is_a_hint && !is_saved_form_of(bench, written, answer.printed)) {
        return fail_input(error, "the course's reference for %s does not print the .ans of %s",
                          bench->exercise->name, shown_name(bench, run));
    }
    if (written != NULL && (is_a_hint || !bench->comparison.is_exact)) {
        g_bytes_unref(answer.printed);
        answer.printed = g_bytes_ref(written);
    }

    case_expect(run, &answer, run->trace->steps);
    return true;
}

/* A validator that does not take the reference's output would fail everyone. */
static bool check_validated(Bench *bench, const Case *run, GError **error) {
    g_autoptr(GBytes) output = case_output(run);
    const Verdict *verdict = validator_ask(bench, run, output);
    const char *why = verdict->for_student != NULL ? verdict->for_student : verdict->for_staff;
    bool may_say = why != NULL && (bench->grading->staff || bench->grading->tries_edits);

    return verdict->is_accepted ||
           fail_input(error,
                      "the course's validator for %s %s its reference's own output on %s: %s%s%s",
                      bench->exercise->name, verdict->failure != NULL ? "fails on" : "rejects",
                      shown_name(bench, run), verdict->failure != NULL ? verdict->failure : "",
                      verdict->failure != NULL ? ". " : "",
                      may_say ? why : "\"pathgrade verify\" shows what it says");
}

bool cases_solve(Bench *bench, const GPtrArray *cases, GError **error) {
    enum { GENERATED_VALIDATED = 8 };
    int generated = 0;
    if (!bench_run_reference(bench, cases, error)) {
        return false;
    }

    FOR_EACH (Case, run, cases) {
        bool is_sampled =
            !run->is_generated || generated++ < GENERATED_VALIDATED || bench->grading->tries_edits;
        bool is_validated = bench_has(bench, HELPER_VALIDATOR) && run->name != NULL && is_sampled;
        if (!take_answer(bench, run, error) ||
            (is_validated && !check_validated(bench, run, error))) {
            return false;
        }
        g_clear_pointer(&run->trace, trace_unref);
    }
    return true;
}

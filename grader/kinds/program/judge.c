#include "kinds/program/judge.h"

#include "kinds/program/validator.h"

const char *case_wrong_file(const Case *run, Difference *difference) {
    const ProgramCase *question = program_case(run);
    g_auto(Answer) answer = case_answer(run);

    for (char **name = question->bench->outputs; *name != NULL; name++) {
        g_autoptr(GBytes) due = answer_file(&question->expected, *name);
        g_autoptr(GBytes) written = answer_file(&answer, *name);
        *difference = outputs_compare(&question->bench->comparison, due, written);
        if (difference->differs) {
            return *name;
        }
    }
    return NULL;
}

static const char *symptom_of_printing(Case *run, GBytes *output) {
    ProgramCase *question = program_case(run);
    Bench *bench = question->bench;
    if (bench_has(bench, HELPER_VALIDATOR)) {
        question->verdict = validator_ask(bench, run, output);
        return question->verdict->is_accepted ? NULL : "wrong-output";
    }

    Difference difference = outputs_compare(&bench->comparison, question->expected.printed, output);
    if (!difference.differs) {
        return NULL;
    }
    run->wrong_step = (int)difference.in_output + 1;
    return difference.is_of_spacing ? "wrong-spacing" : "wrong-output";
}

bool judges_exit_status(const Exercise *exercise) {
    return json_is_true(json_object_get(exercise->settings, "exit_status"));
}

void program_judge(const Exercise *exercise, Case *run) {
    run->wrong_step = 0;
    program_case(run)->verdict = NULL;
    if (!case_returned(run)) {
        return;
    }

    g_auto(Answer) answer = case_answer(run);
    const char *symptom = symptom_of_printing(run, answer.printed);
    if (symptom == NULL && case_wrong_file(run, &(Difference){0}) != NULL) {
        symptom = "wrong-file";
    }

    bool status_agrees = (answer.status == 0) == (program_case(run)->expected.status == 0);
    if (symptom == NULL && judges_exit_status(exercise) && !status_agrees) {
        symptom = "wrong-exit-status";
    }
    run->symptoms[CRITERION_TESTS] = symptom;
}

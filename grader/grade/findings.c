/* Turns failed cases into findings: one for each cause and criterion. */
#include "grade/inquiry.h"
#include "kinds/verdict.h"
#include "model/lessons.h"

static void group_free(void *group) {
    g_ptr_array_unref(((Group *)group)->cases);
    g_free(group);
}

static void add_to_group(GPtrArray *groups, Group wanted, Case *run) {
    FOR_EACH (Group, group, groups) {
        if (group->criterion == wanted.criterion && g_str_equal(group->id, wanted.id)) {
            g_ptr_array_add(group->cases, run);
            return;
        }
    }

    wanted.cases = g_ptr_array_new();
    g_ptr_array_add(wanted.cases, run);
    g_ptr_array_add(groups, g_memdup2(&wanted, sizeof wanted));
}

static GPtrArray *group_failures(Inquiry *inquiry) {
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        FOR_EACH (Case, scored, inquiry->program->cases) {
            Case *run = scored;
            Blame blame = inquiry_blame(inquiry, &run, criterion);
            for (const char **id = blame.ids; *id != NULL; id++) {
                add_to_group(groups, (Group){*id, criterion, blame.is_plain, NULL}, run);
            }
        }
    }
    return groups;
}

static void add_finding(Inquiry *inquiry, const GPtrArray *groups, const Group *whole) {
    Program *program = inquiry->program;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    FOR_EACH (Case, run, whole->cases) {
        if (!case_is_hidden(run) || program->grading->staff) {
            g_ptr_array_add(shown, run);
        }
    }
    if (shown->len == 0) {
        return;
    }

    Finding *finding = exercise_result_add_finding(program->result, whole->id, whole->criterion);
    const Case *first = g_ptr_array_index(shown, 0);
    const char *previous = finding->scenario = first->name;
    FOR_EACH (Case, run, shown) {
        finding->more_scenarios += run->name != previous;
        previous = run->name;
    }

    finding->charge = cause_charge(inquiry, groups, whole->id);
    if (first->trace != NULL) {
        group_illustrate(inquiry, &(Group){whole->id, whole->criterion, whole->is_plain, shown},
                         finding);
    }
}

/* The symptoms alone: a mistake's name might give the case away. */
static char *kinds_of_hidden_failure(const Program *program) {
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    FOR_EACH (Case, run, program->cases) {
        for (int criterion = 0; case_is_hidden(run) && criterion < CRITERION_COUNT; criterion++) {
            const char *symptom = run->verdict.symptoms[criterion];
            if (symptom != NULL &&
                (criterion != CRITERION_MEMORY || program->result->criteria[criterion].graded)) {
                array_add_once(kinds, (char *)lesson_for(NULL, symptom)->headline);
                break;
            }
        }
    }
    return text_joined(kinds, "; ");
}

/* All that a student learns of hidden scenarios. */
static void add_hidden_finding(const Inquiry *inquiry, const GPtrArray *groups) {
    const Program *program = inquiry->program;
    const HiddenResult *hidden = &program->result->hidden;
    bool is_priced = program->result->is_itemised;
    if (hidden->passed == hidden->count || (program->grading->staff && !is_priced)) {
        return;
    }

    const char *id =
        program->exercise->kind == KIND_SUITE ? "hidden-test-failed" : "hidden-scenario-failed";
    Finding *finding = exercise_result_add_finding(program->result, id, CRITERION_COUNT);
    int failed = hidden->count - hidden->passed;
    if (!is_priced) {
        finding->detail =
            g_strdup_printf("%d of %d failed, and passing them would add %d to the score", failed,
                            hidden->count, hidden->points_lost);
        return;
    }

    g_autofree char *kinds = kinds_of_hidden_failure(program);
    finding->charge = hidden_charge(inquiry, groups);
    finding->detail = g_strdup_printf("%d of %d failed: %s", failed, hidden->count, kinds);
}

/* Growth costs points only where efficiency has some. */
static void add_growth(const Inquiry *inquiry, const GPtrArray *groups) {
    ExerciseResult *result = inquiry->program->result;
    if (result->growth <= MOST_GROWTH) {
        return;
    }

    /* Code that is wrong has more to mend first, and its count may mean nothing. */
    if (!result->criteria[CRITERION_EFFICIENCY].graded) {
        result->note = groups->len == 0 ? program_growth_text(inquiry->program) : NULL;
        return;
    }

    Finding *finding = exercise_result_add_finding(result, "grows-too-fast", CRITERION_EFFICIENCY);
    finding->detail = program_growth_text(inquiry->program);
    finding->charge = cause_charge(inquiry, groups, finding->id);
}

bool program_explain(Program *program, GError **error) {
    g_auto(Inquiry) inquiry = {0};
    if (!inquiry_open(&inquiry, program, error)) {
        return false;
    }

    /* A value that was never set may be behind every other finding, so it is told first. */
    g_autoptr(GPtrArray) groups = group_failures(&inquiry);
    for (int is_unset = 1; is_unset >= 0; is_unset--) {
        FOR_EACH (Group, group, groups) {
            if (g_str_equal(group->id, verdict_fault_id(FAULT_UNINITIALISED)) == is_unset) {
                add_finding(&inquiry, groups, group);
            }
        }
    }

    add_growth(&inquiry, groups);
    add_hidden_finding(&inquiry, groups);
    return true;
}

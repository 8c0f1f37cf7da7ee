/* Turns failed cases into findings: one for each cause and criterion. */
#include "base/text.h"
#include "grade/steps.h"
#include "kinds/inquiry.h"
#include "kinds/kind.h"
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

static Blame blame_for(Inquiry *inquiry, Case **shown, Criterion criterion) {
    const Exercise *exercise = inquiry->program->exercise;
    const Case *run = *shown;
    /* It was spared the time-out that another large case met, which has been told. */
    if (run->trace == NULL && run->size > MEMCHECK_MOST_NODES) {
        return blame_on(NULL);
    }
    if (criterion == CRITERION_EFFICIENCY) {
        return blame_on(case_is_wrong(run) ? NULL : run->symptoms[criterion]);
    }
    if (criterion == CRITERION_MEMORY &&
        (run->symptoms[criterion] == NULL || !case_counts_for_memory(exercise, run))) {
        return blame_on(NULL);
    }
    Blame blame = exercise->kind->blame(inquiry, shown, criterion);
    bool is_own_name = blame.ids[0] != NULL && lesson_severity(blame.ids[0]) == SEVERITY_ALL;
    if (inquiry->ignored_input != NULL && criterion < CRITERION_MEMORY && !is_own_name) {
        return blame_on(run->symptoms[criterion] != NULL ? inquiry->ignored_input : NULL);
    }
    return blame;
}

static void group_failures(Inquiry *inquiry) {
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        FOR_EACH (Case, scored, inquiry->program->cases) {
            Case *run = scored;
            Blame blame = blame_for(inquiry, &run, criterion);
            for (const char **id = blame.ids; *id != NULL; id++) {
                add_to_group(inquiry->groups,
                             (Group){.id = *id, .criterion = criterion, .is_plain = blame.is_plain},
                             run);
            }
        }
    }
}

static void add_finding(Inquiry *inquiry, const Group *whole) {
    Program *program = inquiry->program;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    FOR_EACH (Case, run, whole->cases) {
        if (!run->is_hidden || program->grading->staff) {
            g_ptr_array_add(shown, run);
        }
    }
    if (shown->len == 0 || whole->is_effect) {
        return;
    }

    Finding *finding = exercise_result_add_finding(program->result, whole->id, whole->criterion);
    const Case *first = g_ptr_array_index(shown, 0);
    const char *previous = finding->scenario = first->name;
    FOR_EACH (Case, run, shown) {
        finding->more_scenarios += run->name != previous;
        previous = run->name;
    }

    finding->charge =
        whole->points > 0 ? (Charge){.points = whole->points} : cause_charge(inquiry, whole->id);
    if (first->trace != NULL) {
        Group public = *whole;
        public.cases = shown;
        group_illustrate(inquiry, &public, finding);
    }

    /* Finding the edit is the student's work. */
    if (whole->change != NULL) {
        change_copy(&finding->change, whole->change);
    }
    if (!program->grading->staff && !program->exercise->course->reveals_edits) {
        g_clear_pointer(&finding->change.to, g_free);
    }
}

/* The symptoms alone: a mistake's name might give the case away. */
static char *kinds_of_hidden_failure(const Program *program) {
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    FOR_EACH (Case, run, program->cases) {
        for (int criterion = 0; run->is_hidden && criterion < CRITERION_COUNT; criterion++) {
            const char *symptom = run->symptoms[criterion];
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
static void add_hidden_finding(const Inquiry *inquiry) {
    const Program *program = inquiry->program;
    const HiddenResult *hidden = &program->result->hidden;
    bool is_priced = program->result->is_itemised;
    if (hidden->passed == hidden->count || (program->grading->staff && !is_priced)) {
        return;
    }

    const char *id =
        program->exercise->takes_scenarios ? "hidden-scenario-failed" : "hidden-test-failed";
    Finding *finding = exercise_result_add_finding(program->result, id, CRITERION_COUNT);
    int failed = hidden->count - hidden->passed;
    if (!is_priced) {
        finding->detail =
            g_strdup_printf("%d of %d failed, and passing them would add %d to the score", failed,
                            hidden->count, hidden->points_lost);
        return;
    }

    g_autofree char *kinds = kinds_of_hidden_failure(program);
    finding->charge = hidden_charge(inquiry);
    finding->detail = g_strdup_printf("%d of %d failed: %s", failed, hidden->count, kinds);
}

/* Growth costs points only where efficiency has some. */
static void add_growth(const Inquiry *inquiry) {
    ExerciseResult *result = inquiry->program->result;
    if (result->growth <= MOST_GROWTH) {
        return;
    }

    /* Code that is wrong has more to mend first, and its count may mean nothing. */
    if (!result->criteria[CRITERION_EFFICIENCY].graded) {
        result->note = inquiry->groups->len == 0 ? program_growth_text(inquiry->program) : NULL;
        return;
    }

    Finding *finding = exercise_result_add_finding(result, "grows-too-fast", CRITERION_EFFICIENCY);
    finding->detail = program_growth_text(inquiry->program);
    finding->charge = cause_charge(inquiry, finding->id);
}

static void add_warnings(const Program *program) {
    ExerciseResult *result = program->result;
    CriterionResult points = result->criteria[CRITERION_WARNINGS];

    if (points.graded && result->warnings != NULL) {
        exercise_result_add_finding(result, "compiler-warnings", CRITERION_WARNINGS)
            ->charge.points = points.max_score;
    }
}

static Inquiry inquiry_begin(Program *program) {
    Inquiry inquiry = {.program = program,
                       .ignored_input = program->exercise->kind->ignores_input(program->cases),
                       .public = g_ptr_array_new(),
                       .groups = g_ptr_array_new_with_free_func(group_free)};

    FOR_EACH (Case, run, program->cases) {
        if (run->is_hidden) {
            continue;
        }
        g_ptr_array_add(inquiry.public, run);
        if (run->trace == NULL) {
            continue;
        }

        inquiry.any_wrong |= case_is_wrong(run);
        inquiry.any_timed_out |= trace_timed_out(run->trace);
        inquiry.small_case_wrong |= case_is_wrong(run) && run->size <= MEMCHECK_MOST_NODES;
        if (inquiry.first_fault == NULL && run->trace->access.kind != FAULT_NONE) {
            inquiry.first_fault = run;
        }
    }
    return inquiry;
}

static void inquiry_clear(Inquiry *inquiry) {
    inquiry->program->exercise->kind->forget(inquiry->diagnosis);
    g_ptr_array_unref(inquiry->public);
    g_ptr_array_unref(inquiry->groups);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inquiry, inquiry_clear)

bool program_explain(Program *program, MemoryCheck memory, GError **error) {
    g_auto(Inquiry) inquiry = inquiry_begin(program);
    if (!program->exercise->kind->diagnose(&inquiry, error)) {
        return false;
    }
    group_failures(&inquiry);

    g_autoptr(GPtrArray) mends = inquiry_experiment(&inquiry, memory, error);
    if (mends == NULL) {
        return false;
    }

    /* A value that was never set may be behind every other finding, so it is told first. */
    for (int is_unset = 1; is_unset >= 0; is_unset--) {
        FOR_EACH (Group, group, inquiry.groups) {
            if (g_str_equal(group->id, fault_id(FAULT_UNINITIALISED)) == is_unset) {
                add_finding(&inquiry, group);
            }
        }
    }
    add_growth(&inquiry);
    add_warnings(program);
    add_hidden_finding(&inquiry);
    return true;
}

/* Tells what failed: one finding for each cause and criterion. Nothing here moves the mark. */
#include "base/text.h"
#include "grade/steps.h"
#include "kinds/inquiry.h"
#include "kinds/kind.h"
#include "model/lessons.h"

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

    const char *id = program->exercise->hidden_failure;
    Finding *finding = exercise_result_add_finding(program->result, id, CRITERION_COUNT);
    int failed = hidden->count - hidden->passed;
    if (!is_priced) {
        finding->detail =
            g_strdup_printf("%d of %d failed, and passing them would add %d to the score", failed,
                            hidden->count, hidden->points_lost);
        return;
    }

    g_autofree char *kinds = inquiry->ignored_input != NULL
                                 ? g_strdup(lesson_for(NULL, inquiry->ignored_input)->headline)
                                 : kinds_of_hidden_failure(program);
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

    Finding *finding = exercise_result_add_finding(result, GROWS_TOO_FAST, CRITERION_EFFICIENCY);
    finding->detail = program_growth_text(inquiry->program);
}

static void add_warnings(const Program *program) {
    ExerciseResult *result = program->result;
    CriterionResult points = result->criteria[CRITERION_WARNINGS];

    if (points.graded && result->warnings != NULL) {
        exercise_result_add_finding(result, COMPILER_WARNINGS, CRITERION_WARNINGS);
    }
}

bool inquiry_explain(Inquiry *inquiry, MemoryCheck memory, GTree *edited, GError **error) {
    g_autoptr(GPtrArray) mends = inquiry_find_lines(inquiry, memory, edited, error);

    /* A value that was never set may be behind every other finding, so it is told first. */
    for (int is_unset = 1; is_unset >= 0; is_unset--) {
        FOR_EACH (Group, group, inquiry->groups) {
            if (g_str_equal(group->id, fault_id(FAULT_UNINITIALISED)) == is_unset) {
                add_finding(inquiry, group);
            }
        }
    }
    add_growth(inquiry);
    add_warnings(inquiry->program);
    add_hidden_finding(inquiry);
    return mends != NULL;
}

/* Puts each failure down to a cause, by behaviour alone, and records the evidence for the mark. */
#include "base/text.h"
#include "grade/steps.h"
#include "kinds/kind.h"
#include "model/lessons.h"

#include <string.h>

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
    if (criterion == CRITERION_MEMORY && !case_shows_memory_fault(exercise, run)) {
        return blame_on(NULL);
    }
    Blame blame = exercise->kind->blame(inquiry, shown, criterion);
    bool is_own_name = blame.ids[0] != NULL && lesson_severity(blame.ids[0]) == SEVERITY_ALL;
    if (inquiry->ignored_input != NULL && criterion < CRITERION_MEMORY && !is_own_name) {
        return blame_on(run->symptoms[criterion] != NULL ? inquiry->ignored_input : NULL);
    }
    return blame;
}

/* For the mark, a name that only nearly fits is no more than the symptom. */
static void record_blame(Evidence *evidence, Outcome *outcome, const Case *run, Criterion criterion,
                         Blame blame) {
    if (blame.fit == FIT_NEAR) {
        blame = blame_on(run->symptoms[criterion]);
    }

    for (int i = 0; blame.ids[i] != NULL; i++) {
        outcome->causes[criterion][i] = g_intern_string(blame.ids[i]);
        if (blame.fit == FIT_EXACT && !outcome->is_hidden &&
            !texts_hold(evidence->exact_names, blame.ids[i])) {
            texts_add(evidence->exact_names, "%s", blame.ids[i]);
        }
    }
}

static void blame_case(Inquiry *inquiry, Case *scored, Outcome *outcome) {
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        Case *run = scored;
        Blame blame = blame_for(inquiry, &run, criterion);
        for (const char **id = blame.ids; *id != NULL; id++) {
            Group group = {*id, criterion, .is_plain = blame.is_plain, .fit = blame.fit};
            add_to_group(inquiry->groups, group, run);
        }

        record_blame(&inquiry->program->result->evidence, outcome, run, criterion, blame);
        outcome->failed |= scored->symptoms[criterion] != NULL ? BIT(criterion) : 0;
    }
}

static void record_cases(Inquiry *inquiry) {
    const Program *program = inquiry->program;
    const Kind *kind = program->exercise->kind;
    Outcome last_stop = {0};

    FOR_EACH (Case, run, program->cases) {
        Outcome outcome = {.is_hidden = run->is_hidden, .is_ordinary = run->type->is_ordinary(run)};
        blame_case(inquiry, run, &outcome);

        /* A case that was not run counts as one more like the stop that it was spared. */
        if (run->trace == NULL) {
            outcome = last_stop;
        } else if (kind->observe != NULL) {
            kind->observe(inquiry, run, &outcome);
        }
        if (run->trace != NULL && !case_returned(run)) {
            last_stop = outcome;
        }

        outcome.weight = run->weight;
        outcome.is_hidden = run->is_hidden;
        outcome.has_budget = run->has_budget;
        evidence_add(&program->result->evidence, &outcome);
    }
}

/* The finding that stands for the whole failure of code that gets nowhere; or NULL. */
static const char *finding_for_no_work(const Inquiry *inquiry) {
    const Exercise *exercise = inquiry->program->exercise;
    const Kind *kind = exercise->kind;
    if (inquiry->ignored_input == NULL &&
        (kind->does_real_work == NULL || kind->does_real_work(inquiry))) {
        return NULL;
    }

    FOR_EACH (Group, group, inquiry->groups) {
        if (group->criterion < CRITERION_MEMORY) {
            return inquiry->any_wrong ? group->id : exercise->hidden_failure;
        }
    }
    return NULL;
}

/* The plainest failure is told first: a wrong path before the visits that led to it. */
static int compare_criteria(const void *left, const void *right) {
    return (int)(*(Group *const *)left)->criterion - (int)(*(Group *const *)right)->criterion;
}

bool inquiry_gather_evidence(Inquiry *inquiry, GError **error) {
    const Kind *kind = inquiry->program->exercise->kind;
    inquiry->ignored_input = kind->ignores_input(inquiry->program->cases);
    if (kind->diagnose != NULL && !kind->diagnose(inquiry, error)) {
        return false;
    }

    record_cases(inquiry);
    g_ptr_array_sort(inquiry->groups, compare_criteria);
    inquiry->program->result->evidence.no_work = g_intern_string(finding_for_no_work(inquiry));
    return true;
}

/* The line to change for each failure, and which failures are one cause. This changes how they are
 * told, and never what they cost. */
#include "base/each.h"
#include "experiment/mend.h"
#include "grade/steps.h"
#include "kinds/kind.h"
#include "mark/prices.h"
#include "model/lessons.h"

static bool has_public_case(const Group *group) {
    FOR_EACH (Case, run, group->cases) {
        if (!run->is_hidden && run->trace != NULL) {
            return true;
        }
    }
    return false;
}

/* A mistake of the catalogue, as against a symptom or a fault in memory. */
static bool is_named(const Group *group) {
    bool is_symptom = false;
    FOR_EACH (Case, run, group->cases) {
        is_symptom |= g_strcmp0(run->symptoms[group->criterion], group->id) == 0 ||
                      g_strcmp0(run->symptoms[CRITERION_MEMORY], group->id) == 0;
    }
    return !is_symptom && group->criterion < CRITERION_MEMORY;
}

/* The cases of each name, those of all the symptoms, and those of each fault in memory. */
static GPtrArray *gather_causes(const Inquiry *inquiry, MendRequest *request) {
    GPtrArray *causes = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);

    const Program *program = inquiry->program;
    if (program->cases->len < program->exercise->kind->least_cases_for_a_line) {
        return causes;
    }

    request->is_named = request->is_of_design = true;
    FOR_EACH (Group, group, inquiry->groups) {
        if (group->criterion > CRITERION_MEMORY || !has_public_case(group) ||
            g_str_equal(group->id, TOO_SLOW) || g_str_equal(group->id, "wall-time-limit")) {
            continue;
        }

        bool is_symptom = !is_named(group) && group->criterion < CRITERION_MEMORY;
        const char *id = is_symptom ? "" : group->id;
        if (!g_hash_table_contains(by_id, id)) {
            g_ptr_array_add(causes, g_ptr_array_new());
            g_hash_table_insert(by_id, (char *)id, g_ptr_array_index(causes, causes->len - 1));
        }
        g_ptr_array_extend(g_hash_table_lookup(by_id, id), group->cases, NULL, NULL);

        Severity severity = lesson_severity(group->id);
        request->is_named &=
            is_named(group) && severity != SEVERITY_VARIES && severity != SEVERITY_ALL;
        request->is_of_design &= lesson_for(NULL, group->id)->is_of_design;
    }
    return causes;
}

/* How many of the group's cases still fail after a mend. Hidden ones count only where there are no
 * others, so that they change nothing that a student is told. */
static int count_failing(const Inquiry *inquiry, const Group *group, const Mend *mend) {
    bool is_public = has_public_case(group);
    int failing = 0;

    for (guint i = 0; i < mend->cases->len; i++) {
        const Case *before = g_ptr_array_index(inquiry->program->cases, i);
        const Case *after = g_ptr_array_index(mend->cases, i);
        if (before->is_hidden == is_public || !g_ptr_array_find(group->cases, before, NULL)) {
            continue;
        }
        failing += after->trace == NULL || after->symptoms[group->criterion] != NULL;
    }
    return failing;
}

static bool is_scored(const Inquiry *inquiry, const Group *group) {
    return g_ptr_array_find(inquiry->program->cases, g_ptr_array_index(group->cases, 0), NULL);
}

/* The mend that does the most for the group, if together they leave none of its cases failing. */
static const Change *change_for(const Inquiry *inquiry, const Group *group,
                                const GPtrArray *mends) {
    const Change *change = NULL;
    int failing = (int)group->cases->len;
    int most = 0;

    FOR_EACH (Mend, mend, mends) {
        int left = count_failing(inquiry, group, mend);
        change = failing - left > most ? &mend->change : change;
        most = MAX(most, failing - left);
        failing = left;
    }
    /* A named mistake shares some of its cases with the program's other mistakes. */
    bool is_mended = failing == 0 || (is_named(group) && 2 * failing < (int)group->cases->len);
    return is_mended && group->criterion <= CRITERION_MEMORY ? change : NULL;
}

static bool mends_every_answer(const Mend *mend) {
    FOR_EACH (Case, run, mend->cases) {
        if (!run->is_hidden && (run->trace == NULL || case_is_wrong(run))) {
            return false;
        }
    }
    return true;
}

/* How well a group tells a cause, from the worst up. */
typedef enum { TELLS_A_SYMPTOM, TELLS_A_FAULT, TELLS_A_NAME } Telling;

/* A larger array mends no mistake in the logic, and so bears out no name for one. */
static bool edit_bears_out(const Group *group) {
    const Change *change = group->change;
    if (change == NULL || change->kind == CHANGE_SIZE) {
        return false;
    }
    return change_id(change->kind) == NULL || g_str_equal(change_id(change->kind), group->id);
}

static Telling telling_of(const Group *group) {
    if (group->criterion < CRITERION_MEMORY && is_named(group) && !group->is_misnamed) {
        return TELLS_A_NAME;
    }

    /* Most bad accesses follow from a wrong index. These edits mend the memory itself. */
    ChangeKind kind = group->change->kind;
    bool is_of_memory = kind == CHANGE_SIZE || kind == CHANGE_LIFETIME;
    bool is_a_fault = group->criterion == CRITERION_MEMORY ? is_of_memory : !group->is_plain;
    return is_a_fault && !group->is_misnamed ? TELLS_A_FAULT : TELLS_A_SYMPTOM;
}

/* Among equals, a wrong answer tells more than a fault in memory, and a common one the most. */
static bool tells_better(const Group *group, const Group *other) {
    if (telling_of(group) != telling_of(other)) {
        return telling_of(group) > telling_of(other);
    }
    if ((group->criterion == CRITERION_MEMORY) != (other->criterion == CRITERION_MEMORY)) {
        return other->criterion == CRITERION_MEMORY;
    }
    return group->cases->len > other->cases->len;
}

/* What has a price of its own must stay in the report, or the points could not be followed. */
static bool is_charged_apart(const Inquiry *inquiry, const Group *group) {
    return group->fit == FIT_EXACT || g_str_equal(group->id, fault_id(FAULT_LEAK)) ||
           has_own_price(inquiry->program->result, group->id);
}

/* Failures that one edit mends are one cause, which is told once. */
static void tell_once(const Inquiry *inquiry, const Change *change) {
    Group *best = NULL;
    FOR_EACH (Group, group, inquiry->groups) {
        bool may_tell = group->change == change && has_public_case(group) &&
                        !g_str_equal(group->id, fault_id(FAULT_LEAK));
        if (may_tell && (best == NULL || tells_better(group, best))) {
            best = group;
        }
    }
    if (best == NULL) {
        return;
    }

    /* Some edits are a diagnosis in themselves, as a missing return is. */
    if (change_id(change->kind) != NULL && !is_charged_apart(inquiry, best)) {
        best->is_misnamed = true;
    }
    FOR_EACH (Group, group, inquiry->groups) {
        bool is_told = group == best || (!best->is_misnamed && g_str_equal(group->id, best->id));
        if (group->change == change && !is_told && !is_charged_apart(inquiry, group)) {
            group->is_effect = true;
        }
    }
}

/* A symptom has many causes, so its line is claimed only if no symptom is left without one. */
static void drop_doubtful_lines(const Inquiry *inquiry) {
    bool any_left = false;
    FOR_EACH (Group, group, inquiry->groups) {
        any_left |= group->change == NULL && group->criterion < CRITERION_MEMORY &&
                    !is_named(group) && has_public_case(group);
    }

    FOR_EACH (Group, group, inquiry->groups) {
        if (any_left && !is_named(group) && !g_str_equal(group->id, fault_id(FAULT_LEAK))) {
            group->change = NULL;
        }
    }
}

static void give_out_lines(const Inquiry *inquiry, const GPtrArray *mends) {
    const Mend *first = g_ptr_array_index(mends, 0);
    bool first_mends_all = inquiry->any_wrong && mends_every_answer(first);

    FOR_EACH (Group, group, inquiry->groups) {
        if (first_mends_all && group->criterion < CRITERION_MEMORY && has_public_case(group)) {
            group->change = &first->change;
        } else if (is_scored(inquiry, group)) {
            group->change = change_for(inquiry, group, mends);
        }
    }
    drop_doubtful_lines(inquiry);
}

static bool check_memory(Program *edited, void *memory, GError **error) {
    return program_check_memory(edited, *(MemoryCheck *)memory, error);
}

GPtrArray *inquiry_find_lines(Inquiry *inquiry, MemoryCheck memory, GTree *edited, GError **error) {
    MendRequest request = {.program = inquiry->program,
                           .edited = edited,
                           .check_memory = check_memory,
                           .data = &memory};
    g_autoptr(GPtrArray) causes = gather_causes(inquiry, &request);
    request.causes = causes;

    GPtrArray *mends =
        inquiry->program->grading->no_explain ? g_ptr_array_new() : program_mend(&request, error);
    if (mends != NULL && mends->len > 0) {
        give_out_lines(inquiry, mends);
    }

    FOR_EACH (Group, group, inquiry->groups) {
        group->is_misnamed = group->fit == FIT_NEAR && !edit_bears_out(group);
    }
    FOR_EACH (Mend, mend, mends) {
        tell_once(inquiry, &mend->change);
    }
    return mends;
}

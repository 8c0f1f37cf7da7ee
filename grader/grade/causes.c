/* What edits to the code say of its failures: the line to change for each, which of them are one
 * cause, and whether a name is true. */
#include "base/each.h"
#include "experiment/mend.h"
#include "grade/steps.h"
#include "kinds/kind.h"
#include "model/lessons.h"

/* Claims to be the finding that tells a cause. Each is far above any count of cases. */
enum { OF_A_FAULT = 1 << 20, OF_A_NAME = 1 << 21 };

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

    /* On a map or two, some edit always seems to mend a search. */
    enum { LEAST_MAPS = 20 };
    if (inquiry->program->exercise->takes_scenarios && inquiry->program->cases->len < LEAST_MAPS) {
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

/* An edit is evidence too. Turning a sign round does not make one algorithm out of another, and a
 * larger array mends no mistake in the logic. */
static bool is_refuted(const Group *group, ChangeKind kind) {
    static const char *const of_sizes[] = {"size-limit", "frontier-overflows", "container-full",
                                           "queue-breaks-when-grown", NULL};
    Severity severity = lesson_severity(group->id);

    if (kind == CHANGE_INFINITY) {
        return !g_str_equal(group->id, "infinity-too-small");
    }
    if (kind == CHANGE_SIZE) {
        return !g_strv_contains(of_sizes, group->id);
    }
    if (severity == SEVERITY_ANOTHER) {
        return kind != CHANGE_NAME && kind != CHANGE_NUMBER && kind != CHANGE_OPERATOR &&
               kind != CHANGE_MISSING;
    }
    return severity == SEVERITY_ALL || kind == CHANGE_RETURN;
}

/* Of the cases that the groups with a change fail, or only those with this id. */
static Reach reach_of_change(const Inquiry *inquiry, const char *id, int *count) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Reach reach = {.total = inquiry_reach(inquiry, NULL, 0).total};

    FOR_EACH (Group, group, inquiry->groups) {
        const GPtrArray *cases = group->change != NULL && group->criterion < CRITERION_MEMORY &&
                                         (id == NULL || g_str_equal(group->id, id))
                                     ? group->cases
                                     : NULL;
        FOR_EACH (Case, run, cases) {
            if (!run->is_hidden && run->trace != NULL && g_hash_table_add(seen, run)) {
                reach.failed += run->type->is_ordinary(run) ? run->weight : 0;
            }
        }
    }

    *count = (int)g_hash_table_size(seen);
    return reach;
}

/* A true name that accounts for most failures comes first, then the first bad access, and then the
 * commonest symptom. */
static int claim_to_lead(const Inquiry *inquiry, const Group *group) {
    int count = 0;
    int all = 0;
    reach_of_change(inquiry, group->id, &count);
    reach_of_change(inquiry, NULL, &all);

    if (group->criterion == CRITERION_MEMORY) {
        bool is_a_cause = !g_str_equal(group->id, fault_id(FAULT_LEAK)) &&
                          !g_str_equal(group->id, fault_id(FAULT_INVALID_ACCESS));
        ChangeKind kind = group->change->kind;
        bool is_its_edit = kind == CHANGE_SIZE || kind == CHANGE_LIFETIME || count > 0;
        return is_a_cause && is_its_edit && kind != CHANGE_RETURN ? OF_A_FAULT + count : 0;
    }
    return is_named(group) && !is_refuted(group, group->change->kind) && 2 * count >= all
               ? OF_A_NAME + count
               : 1 + count;
}

/* A limit that is reached is an edge case, however soon that happens. */
static bool is_of_a_limit(const Change *change) {
    return change->kind == CHANGE_SIZE || change->kind == CHANGE_INFINITY;
}

static int price_of_cause(const Inquiry *inquiry, const Group *lead) {
    int most = exercise_result_max_score(inquiry->program->result);
    int edge = price_points(severity_price(SEVERITY_EDGE), most);
    int heart = price_points(severity_price(SEVERITY_HEART), most);
    int own = 0;
    int all = 0;
    reach_of_change(inquiry, lead->id, &own);
    Reach reach = reach_of_change(inquiry, NULL, &all);

    int by_cases = reach.failed == 0 || is_of_a_limit(lead->change) ? edge : heart;
    if (!is_named(lead) || lead->is_misnamed) {
        /* A whole rule of the algorithm that is missing is no slip. */
        bool fails_most = severity_of_reach(reach) == SEVERITY_ANOTHER &&
                          !is_of_a_limit(lead->change) && lead->criterion != CRITERION_MEMORY;
        if (fails_most && lead->change->kind == CHANGE_MISSING_RULE) {
            return price_points(severity_price(SEVERITY_ANOTHER), most);
        }

        /* In an exercise of few points, the heart would cost no more than an edge case. */
        return fails_most ? MIN(MAX(heart, edge + 1), most) : by_cases;
    }

    int by_name = cause_charge(inquiry, lead->id).points;
    bool is_another = lesson_severity(lead->id) != SEVERITY_VARIES &&
                      inquiry->program->exercise->kind->severity(inquiry, lead) == SEVERITY_ANOTHER;
    return is_another ? by_name : MAX(MIN(by_name, heart), own < all && by_name > 0 ? by_cases : 0);
}

/* One edit mends every answer, so all that it mends is one cause, which is told and charged once.
 */
static void join_causes(Inquiry *inquiry, const Change *change) {
    Group *lead = NULL;
    int best = 0;

    FOR_EACH (Group, group, inquiry->groups) {
        if (group->criterion < CRITERION_MEMORY && has_public_case(group)) {
            group->change = change;
        }
    }
    FOR_EACH (Group, group, inquiry->groups) {
        int claim =
            group->change == change && has_public_case(group) ? claim_to_lead(inquiry, group) : 0;
        lead = claim > best ? group : lead;
        best = MAX(best, claim);
    }
    if (lead == NULL) {
        return;
    }

    bool is_misnamed = (change_id(change->kind) != NULL || is_named(lead)) && best < OF_A_NAME;
    lead->is_misnamed = is_misnamed;
    bool has_weights =
        lead->criterion == CRITERION_TESTS && exercise_has_weights(inquiry->program->exercise);
    int points = has_weights || (!is_misnamed && is_named(lead) &&
                                 cause_charge(inquiry, lead->id).points == 0)
                     ? 0
                     : price_of_cause(inquiry, lead);

    FOR_EACH (Group, group, inquiry->groups) {
        bool is_told = group == lead || (!is_misnamed && g_str_equal(group->id, lead->id));
        group->is_effect = group->change == change && !is_told;
        group->points = is_told ? points : 0;
    }
}

/* Several edits were needed, or they left some cases failing. A symptom has many causes, so its
 * line is claimed only if no symptom is left. Those that one edit mends are told once. */
static void share_out_mends(const Inquiry *inquiry) {
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    bool any_left = false;
    FOR_EACH (Group, group, inquiry->groups) {
        any_left |= group->change == NULL && group->criterion < CRITERION_MEMORY &&
                    !is_named(group) && has_public_case(group);
    }

    FOR_EACH (Group, group, inquiry->groups) {
        bool is_leak = g_str_equal(group->id, fault_id(FAULT_LEAK));
        bool tells_infinity = group->change != NULL && group->change->kind == CHANGE_INFINITY;
        if (group->change == NULL || !has_public_case(group) || is_leak) {
            continue;
        }

        if (tells_infinity && is_refuted(group, CHANGE_INFINITY)) {
            group->is_misnamed = true;
            group->points = price_points(severity_price(SEVERITY_EDGE),
                                         exercise_result_max_score(inquiry->program->result));
        } else if (any_left && !is_named(group)) {
            group->change = NULL;
        } else if (group->is_plain && !is_named(group)) {
            group->is_effect = !g_hash_table_add(told, (Change *)group->change);
        }
    }
}

static bool check_memory(Program *edited, void *memory, GError **error) {
    return program_check_memory(edited, *(MemoryCheck *)memory, error);
}

GPtrArray *inquiry_experiment(Inquiry *inquiry, MemoryCheck memory, GError **error) {
    MendRequest request = {
        .program = inquiry->program, .check_memory = check_memory, .data = &memory};
    g_autoptr(GPtrArray) causes = gather_causes(inquiry, &request);
    request.causes = causes;

    GPtrArray *mends = program_mend(&request, error);
    if (mends == NULL || mends->len == 0) {
        return mends;
    }

    FOR_EACH (Group, group, inquiry->groups) {
        group->change = is_scored(inquiry, group) ? change_for(inquiry, group, mends) : NULL;
    }

    const Mend *first = g_ptr_array_index(mends, 0);
    if (inquiry->any_wrong && mends_every_answer(first)) {
        join_causes(inquiry, &first->change);
    } else {
        share_out_mends(inquiry);
    }
    return mends;
}

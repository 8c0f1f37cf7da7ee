#include "model/evidence.h"

#include "base/each.h"
#include "base/fields.h"
#include "base/text.h"

#include <string.h>

static const Field EVIDENCE_FIELDS[] = {
    FIELD(Evidence, "exact_names", TEXTS, exact_names),
    FIELD(Evidence, "other_algorithm", NAME, other_algorithm),
    FIELD(Evidence, "no_work", NAME, no_work),
    {0},
};

static const Field OUTCOME_FIELDS[] = {
    FIELD(Outcome, "count", INT, count),
    FIELD(Outcome, "weight", REAL, weight),
    FIELD(Outcome, "hidden", FLAG, is_hidden),
    FIELD(Outcome, "has_budget", FLAG, has_budget),
    FIELD(Outcome, "ordinary", FLAG, is_ordinary),
    FIELD(Outcome, "edges", INT, edges),
    FIELD(Outcome, "failed", INT, failed),
    FIELD(Outcome, "chose_wrongly", FLAG, chose_wrongly),
    FIELD(Outcome, "stopped_short", FLAG, stopped_short),
    {0},
};

void evidence_init(Evidence *evidence) {
    *evidence =
        (Evidence){.outcomes = g_ptr_array_new_with_free_func(g_free), .exact_names = texts_new()};
}

void evidence_clear(Evidence *evidence) {
    g_ptr_array_unref(evidence->outcomes);
    g_ptr_array_unref(evidence->exact_names);
}

static bool are_alike(const Outcome *left, const Outcome *right) {
    return left->weight == right->weight && left->is_hidden == right->is_hidden &&
           left->has_budget == right->has_budget && left->is_ordinary == right->is_ordinary &&
           left->edges == right->edges && left->failed == right->failed &&
           left->chose_wrongly == right->chose_wrongly &&
           left->stopped_short == right->stopped_short &&
           memcmp(left->causes, right->causes, sizeof left->causes) == 0;
}

void evidence_add(Evidence *evidence, const Outcome *outcome) {
    FOR_EACH (Outcome, known, evidence->outcomes) {
        if (are_alike(known, outcome)) {
            known->count++;
            return;
        }
    }

    Outcome *added = g_memdup2(outcome, sizeof *outcome);
    added->count = 1;
    g_ptr_array_add(evidence->outcomes, added);
}

static json_t *write_outcome(const Outcome *outcome) {
    json_t *object = fields_write(OUTCOME_FIELDS, outcome);

    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        json_auto_t *ids = json_array();
        for (const char *const *id = outcome->causes[criterion]; *id != NULL; id++) {
            json_array_append_new(ids, json_string(*id));
        }
        if (json_array_size(ids) > 0) {
            json_object_set(object, CRITERION_NAMES[criterion], ids);
        }
    }
    return object;
}

json_t *evidence_write(const Evidence *evidence) {
    json_t *outcomes = json_array();
    FOR_EACH (Outcome, outcome, evidence->outcomes) {
        json_array_append_new(outcomes, write_outcome(outcome));
    }

    json_t *object = fields_write(EVIDENCE_FIELDS, evidence);
    json_object_set_new(object, "outcomes", outcomes);
    return object;
}

static Outcome *read_outcome(const json_t *object) {
    Outcome *outcome = g_new0(Outcome, 1);
    fields_read(OUTCOME_FIELDS, object, outcome);

    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        const json_t *ids = json_object_get(object, CRITERION_NAMES[criterion]);
        for (size_t i = 0; i < MOST_COMBINED; i++) {
            outcome->causes[criterion][i] =
                g_intern_string(json_string_value(json_array_get(ids, i)));
        }
    }
    return outcome;
}

bool evidence_read(Evidence *evidence, const json_t *object) {
    const json_t *outcomes = json_object_get(object, "outcomes");
    bool is_sound = json_is_array(outcomes);
    fields_read(EVIDENCE_FIELDS, object, evidence);

    FOR_EACH_JSON (item, outcomes) {
        Outcome *outcome = read_outcome(item);
        g_ptr_array_add(evidence->outcomes, outcome);
        is_sound &= outcome->count > 0 && outcome->weight > 0;
    }
    return is_sound;
}

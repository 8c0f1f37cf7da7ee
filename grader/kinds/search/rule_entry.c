#include "kinds/search/rule_entry.h"

#include "base/text.h"
#include "base/yaml_values.h"

/* Beyond this, one term of a key drowns in the other's rounding. */
static const double MOST_WEIGHT = 1e6;

/* Each is indexed by its enum. */
static const char *const RECURSIONS[] = {"free", "required", "forbidden", NULL};
static const char *const COSTS[] = {"any", "fewest-edges", "least", NULL};
static const char *const REOPENINGS[] = {"never", "allowed", NULL};

static const char *const ORDER_WORDS[] = {"breadth-first", "depth-first", "any", NULL};
static const Ordering ORDERINGS[] = {ORDERING_BREADTH_FIRST, ORDERING_DEPTH_FIRST, ORDERING_ANY};

#define ORDER_ADVICE                                                                               \
    "Write \"order: breadth-first\", depth-first, any, or a key such as {key: {g: 1, h: 2}}"

static bool read_weight(const Yaml *key, const char *letter, double *weight, GError **error) {
    const Yaml *node = yaml_get(key, letter);
    *weight = 0;
    if (node != NULL &&
        (!text_to_number(node->text, weight) || *weight < 0 || *weight > MOST_WEIGHT)) {
        return yaml_fail(node, error,
                         "the weight of %s cannot be \"%.40s\": it is never negative. Write a "
                         "number from 0 to 1000000, such as 1.5",
                         letter, node->text);
    }
    return true;
}

static bool read_key(Exercise *exercise, const Yaml *order, GError **error) {
    Rule *rule = &exercise->rule;
    const Yaml *key = yaml_get(order, "key");
    int reopens = 0;
    if (!yaml_check_keys(order, "order", (const char *[]){"key", "reopen", NULL}, error) ||
        yaml_need(order, "key", error) == NULL ||
        !yaml_check_keys(key, "key", (const char *[]){"g", "h", NULL}, error) ||
        !read_weight(key, "g", &rule->g_weight, error) ||
        !read_weight(key, "h", &rule->h_weight, error) ||
        !yaml_choice(yaml_get(order, "reopen"), "reopen", REOPENINGS, &reopens, error)) {
        return false;
    }

    rule->ordering = ORDERING_BY_KEY;
    rule->reopens = reopens;
    if (!rule_uses_costs(rule) && !rule_uses_estimates(rule)) {
        return yaml_fail(
            key, error,
            "with both weights 0, every order ties. Give g or h a weight, or write \"order: any\"");
    }
    if (!exercise->has_goal && rule_uses_estimates(rule)) {
        return yaml_fail(key, error, "a traversal has no goal, and so no estimates. Write {g: 1}");
    }
    return true;
}

static bool read_order(Exercise *exercise, const Yaml *order, GError **error) {
    Rule *rule = &exercise->rule;
    if (order->kind == YAML_MAP) {
        return read_key(exercise, order, error);
    }

    int word = text_choose(order->text, ORDER_WORDS, "", NULL);
    if (word < 0) {
        return yaml_fail(order, error, "order cannot be \"%.60s\". " ORDER_ADVICE, order->text);
    }
    *rule = (Rule){ORDERINGS[word], .recursion = rule->recursion, .cost = rule->cost};
    return true;
}

static bool read_cost(Exercise *exercise, const Yaml *node, GError **error) {
    Rule *rule = &exercise->rule;
    double times = 1;
    if (node->kind == YAML_MAP) {
        if (!yaml_check_keys(node, "cost", (const char *[]){"within", NULL}, error) ||
            yaml_need(node, "within", error) == NULL ||
            !yaml_amount(yaml_get(node, "within"), "within", &times, error)) {
            return false;
        }
        rule->cost = COST_LEAST;
    } else {
        int word = text_choose(node->text, COSTS, "", NULL);
        if (word < 0) {
            return yaml_fail(node, error,
                             "cost cannot be \"%.60s\". Write any, fewest-edges, least, or a "
                             "factor such as {within: 2}",
                             node->text);
        }
        rule->cost = (CostPromise)word;
    }

    rule->slack = times - 1;
    if (times < 1) {
        return yaml_fail(node, error,
                         "no path costs less than the least. Write a factor of 1 or more, such as "
                         "{within: 1.5}");
    }
    return exercise->has_goal || rule->cost == COST_ANY ||
           yaml_fail(node, error,
                     "a traversal returns no path. Remove its cost, or write \"kind: search\"");
}

static bool read_negative_costs(Exercise *exercise, const Yaml *node, GError **error) {
    Rule *rule = &exercise->rule;
    if (!yaml_flag(node, "negative_costs", &rule->negative_costs, error)) {
        return false;
    }

    return !rule->negative_costs || (rule->ordering != ORDERING_BY_KEY && rule->slack == 0) ||
           yaml_fail(node, error,
                     "with negative costs, a key or a factor on the cost means nothing. Write "
                     "\"order: any\" and \"cost: least\"");
}

bool exercise_read_rule(Exercise *exercise, const Yaml *entry, GError **error) {
    const Yaml *order = yaml_get(entry, "order");
    const Yaml *cost = yaml_get(entry, "cost");

    if (order == NULL && !exercise->has_built_in_solution) {
        return yaml_fail(entry, error, "%s has no rule of order. " ORDER_ADVICE, exercise->name);
    }

    Rule before = exercise->rule;
    int recursion = (int)before.recursion;
    bool read =
        (order == NULL || read_order(exercise, order, error)) &&
        (cost == NULL || read_cost(exercise, cost, error)) &&
        yaml_choice(yaml_get(entry, "recursion"), "recursion", RECURSIONS, &recursion, error) &&
        yaml_int(yaml_get(entry, "largest"), "largest", 1, G_MAXINT, &exercise->largest, error);
    exercise->rule.recursion = (Recursion)recursion;
    read = read && read_negative_costs(exercise, yaml_get(entry, "negative_costs"), error);

    /* Under another rule, the built-in solution is no solution. */
    const Rule *rule = &exercise->rule;
    exercise->has_built_in_solution &=
        rule->ordering == before.ordering && rule->g_weight == before.g_weight &&
        rule->h_weight == before.h_weight && rule->reopens == before.reopens &&
        rule->recursion == before.recursion && rule->cost == before.cost;
    return read;
}

static json_t *order_json(const Rule *rule) {
    for (size_t i = 0; i < G_N_ELEMENTS(ORDERINGS); i++) {
        if (ORDERINGS[i] == rule->ordering) {
            return json_string(ORDER_WORDS[i]);
        }
    }
    return json_pack("{s:{s:f, s:f}, s:s}", "key", "g", rule->g_weight, "h", rule->h_weight,
                     "reopen", REOPENINGS[rule->reopens]);
}

void exercise_write_rule(const Exercise *exercise, json_t *entry) {
    const Rule *rule = &exercise->rule;
    json_t *cost = rule->slack > 0 ? json_pack("{s:f}", "within", 1 + rule->slack)
                                   : json_string(COSTS[rule->cost]);

    json_object_set_new(entry, "order", order_json(rule));
    json_object_set_new(entry, "cost", cost);
    json_object_set_new(entry, "recursion", json_string(RECURSIONS[rule->recursion]));
    if (rule->negative_costs) {
        json_object_set_new(entry, "negative_costs", json_true());
    }
    if (exercise->largest > 0) {
        json_object_set_new(entry, "largest", json_integer(exercise->largest));
    }
}

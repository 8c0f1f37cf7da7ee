#include "kinds/search/pinned.h"

#include "base/checklist.h"
#include "base/each.h"
#include "kinds/search/order.h"

static bool may_come_next(const Exercise *search, const Problem *problem, const GArray *pinned,
                          int step, int node) {
    g_autoptr(GArray) visits = g_array_append_vals(ints_new(), pinned->data, (guint)step);
    ints_add(visits, node);
    return order_check(&search->rule, problem, visits, true).step > step;
}

/* A node that a correct search could visit at this step in place of the pinned one, or -1. */
static int rival_at(const Exercise *search, const Problem *problem, const GArray *pinned,
                    int step) {
    Correction correction = order_correct(&search->rule, problem, pinned, step);
    g_autoptr(GArray) frontier = correction.frontier;
    g_autoptr(GArray) rivals = correction.legal;

    /* Only an inconsistent estimate lets a visited node come again. */
    g_array_set_size(rivals, problem->consistent ? 0 : (guint)step);
    for (guint i = 0; i < MIN(frontier->len, 2); i++) {
        ints_add(rivals, g_array_index(frontier, FrontierEntry, i).node);
    }
    ints_add(rivals, problem->goal);

    int expected = step < ints_count(pinned) ? ints_at(pinned, step) : problem->goal;
    for (int i = 0; i < ints_count(rivals); i++) {
        if (ints_at(rivals, i) != expected &&
            may_come_next(search, problem, pinned, step, ints_at(rivals, i))) {
            return ints_at(rivals, i);
        }
    }
    return -1;
}

static bool check_possible(const Scenario *scenario, const Exercise *search, GError **error) {
    const Problem *problem = g_ptr_array_index(scenario->problems, 0);
    OrderCheck check =
        order_check(&search->rule, problem, scenario_pinned(scenario, search), problem->solvable);
    return check.fault == ORDER_LEGAL ||
           fail_input(error, "%s:%d: no correct %s can take step %d of its pinned order",
                      scenario->file, scenario->pinned_line, search->name, check.step + 1);
}

static void list_faults(const Scenario *scenario, const Exercise *search, GPtrArray *list) {
    const Problem *problem = g_ptr_array_index(scenario->problems, 0);
    const GArray *pinned = scenario_pinned(scenario, search);
    g_autoptr(GError) error = NULL;
    if (!check_possible(scenario, search, &error)) {
        checklist_add(list, CHECK_FAILED, "%s", error->message);
        return;
    }

    for (int step = 0; step <= ints_count(pinned); step++) {
        int rival = rival_at(search, problem, pinned, step);
        if (rival >= 0) {
            g_autofree char *name = graph_node_name(problem->graph, rival);
            checklist_add(
                list, CHECK_WARNING,
                "%s:%d: the pinned order for %s is unfair. At step %d there is a tie, and "
                "a correct program that visits %s would lose points",
                scenario->file, scenario->pinned_line, search->name, step + 1, name);
            return;
        }
    }
}

bool check_pinned_order(const Exercise *search, const Scenario *scenario, GPtrArray *checklist,
                        GError **error) {
    if (scenario_pinned(scenario, search) == NULL) {
        return true;
    }
    if (checklist == NULL) {
        return check_possible(scenario, search, error);
    }

    list_faults(scenario, search, checklist);
    return true;
}

#include "grade/answer.h"

#include "base/each.h"
#include "kinds/maps.h"

#include <math.h>
#include <string.h>

static bool trace_is_legal(const Question *question, const char *answer, const char *student) {
    g_autoptr(Problem) problem = question_problem(question, student);
    g_autoptr(GArray) visits = ints_new();
    for (const char *letter = answer; *letter != '\0'; letter++) {
        ints_add(visits, *letter - 'A');
    }

    return maps_of(question->search)->allows_visits(question->search, problem, visits);
}

bool answer_is_right(const Question *question, const char *answer, const char *student) {
    if (answer[0] == '\0') {
        return false;
    }

    switch (question->type) {
    case ASK_CHOICE:
        return strchr(question->key, answer[0]) != NULL;
    case ASK_SEVERAL:
        return g_str_equal(answer, question->key);
    case ASK_NUMBER: {
        double key = g_ascii_strtod(question->key, NULL);
        return fabs(g_ascii_strtod(answer, NULL) - key) <= question->within + 1e-12 * fabs(key);
    }
    default:
        return student != NULL && trace_is_legal(question, answer, student);
    }
}

char *answer_that_is_right(const Question *question, const char *student) {
    if (question->type != ASK_TRACE || student == NULL) {
        return g_strdup(question->key != NULL ? question->key : "");
    }

    g_autoptr(Problem) problem = question_problem(question, student);
    g_autoptr(GArray) legal = maps_of(question->search)->legal_visits(question->search, problem);

    GString *letters = g_string_new(NULL);
    for (int step = 0; step < ints_count(legal); step++) {
        g_string_append_c(letters, (char)('A' + ints_at(legal, step)));
    }
    return g_string_free(letters, FALSE);
}

char *answer_correction(const Question *question, const char *student) {
    g_autofree char *right = answer_that_is_right(question, student);
    g_autofree char *spelt = answer_spelling(question, right);
    const char *reason = question->reason != NULL ? question->reason : "";

    if (question->type == ASK_TRACE) {
        return g_strdup_printf("One legal order is %s. %s", spelt, reason);
    }
    if (question->type == ASK_CHOICE && strlen(right) == 1) {
        return g_strdup_printf("The answer is %s: %s. %s", spelt, question->options[right[0] - 'A'],
                               reason);
    }
    return g_strdup_printf("The answer is %s. %s", spelt, reason);
}

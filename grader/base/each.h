/* Typed loops over GLib's arrays, and counting in them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* FOR_EACH (Scenario, scenario, array) { ... } for a GPtrArray that holds no NULL. A NULL array
 * counts as empty. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name take no parentheses
#define FOR_EACH(Type, item, array)                                                                \
    for (Type **item##_at = (array) != NULL ? (Type **)(array)->pdata : NULL, *item = NULL;        \
         item##_at != NULL && item##_at < (Type **)(array)->pdata + (array)->len &&                \
         (item = *item##_at) != NULL;                                                              \
         item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

static inline void array_add_once(GPtrArray *array, void *item) {
    if (!g_ptr_array_find(array, item, NULL)) {
        g_ptr_array_add(array, item);
    }
}

static inline GArray *ints_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(int));
}

static inline int ints_count(const GArray *ints) {
    return (int)ints->len;
}

static inline int ints_at(const GArray *ints, int index) {
    return g_array_index(ints, int, index);
}

static inline void ints_add(GArray *ints, int value) {
    g_array_append_val(ints, value);
}

/* The one vote: whether `part` is at least that percentage of `whole`. */
static inline bool is_share_of(long part, long whole, int percent) {
    return 100 * part >= percent * whole;
}

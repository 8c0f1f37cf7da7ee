/* Typed loops over GLib's arrays. */
#ifndef BASE_EACH_H
#define BASE_EACH_H

#include <glib.h>

/* FOR_EACH (Scenario, scenario, array) { ... } for a GPtrArray that holds no NULL. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name take no parentheses
#define FOR_EACH(Type, item, array)                                                                \
    for (Type **item##_at = (Type **)(array)->pdata, *item = NULL;                                 \
         item##_at != NULL && item##_at < (Type **)(array)->pdata + (array)->len &&                \
         (item = *item##_at) != NULL;                                                              \
         item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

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

#endif

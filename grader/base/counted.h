/* Values that threads share, and that are freed with their last user. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Defines thing_ref, thing_unref, and things_new for a list that owns them. The type is made with
 * g_atomic_rc_box_new0, and its thing_clear frees what it holds. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type takes no parentheses
#define DEFINE_COUNTED(Type, thing)                                                                \
    void thing##_clear(void *data);                                                                \
    static inline Type *thing##_ref(Type *value) {                                                 \
        return g_atomic_rc_box_acquire(value);                                                     \
    }                                                                                              \
    static inline void thing##_unref(Type *value) {                                                \
        g_atomic_rc_box_release_full(value, thing##_clear);                                        \
    }                                                                                              \
    static inline GPtrArray *thing##s_new(void) {                                                  \
        return g_ptr_array_new_with_free_func((GDestroyNotify)thing##_unref);                      \
    }                                                                                              \
    G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, thing##_unref)
// NOLINTEND(bugprone-macro-parentheses)

/* A C file as its statements, and as short overlapping runs of tokens. Renaming, reformatting and
 * comments change neither, and reordering changes only some of the runs. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    guint64 hash; /* odd for a whole statement, and even for a run */
    int first_line;
    int last_line;
} Passage;

/* The words that a student cannot rename: C's, libc's and those that the course's headers declare.
 */
GHashTable *fixed_words_new(GTree *headers);

static inline bool hash_is_of_statement(guint64 hash) {
    return hash % 2 == 1;
}

/* Of Passage. */
GArray *passages_of(GBytes *source, GHashTable *fixed_words);

/* Ranks pairs of students by what they share that the rest of the class does not. */
#pragma once

#include "class/similar_authors.h"

/* One file of a pair. */
typedef struct {
    const Exercise *exercise;
    double score;      /* from 0 to 1 */
    bool is_identical; /* but for its layout and its comments */
} Likeness;

/* Three or more students with the same file. */
typedef struct {
    const Exercise *exercise;
    GPtrArray *members; /* of Author */
} Twins;

typedef struct {
    const Author *first;          /* always of this class */
    const Author *second;         /* NULL for the course's reference */
    double score;                 /* that of the file that is most alike */
    GPtrArray *files;             /* of Likeness, the most alike first */
    GPtrArray *same_wrong_visits; /* of text: "EXERCISE: SCENARIO" */
} Pair;

typedef struct {
    const Course *course;
    const GPtrArray *authors;
    GHashTable *fixed_words;
    GHashTable *commonplaces; /* the hashes of statements that a good part of the class has */
    GPtrArray *pairs;         /* each list has the most alike first */
    GPtrArray *earlier_pairs; /* with someone from an earlier term */
    GPtrArray *reference_pairs;
    GPtrArray *groups; /* the largest first */
} Ranking;

/* Each list keeps its first `most` pairs. */
Ranking *ranking_new(const Course *course, const GPtrArray *authors, int most);
void ranking_free(Ranking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranking, ranking_free)

/* The numbers of the lines of `source` that hold a statement which `other` has too. The stub's
 * and the commonplace ones do not count. */
GHashTable *ranking_shared_lines(const Ranking *ranking, const Exercise *exercise, GBytes *source,
                                 GBytes *other);

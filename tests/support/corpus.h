/* The corpus's wrong programs, and ways to combine and to grade them. */
#ifndef SUPPORT_CORPUS_H
#define SUPPORT_CORPUS_H

#include "support/support.h"

/* One mistake in a correct program: a patch from wrong/, or a row of slips/. */
typedef struct {
    const char *label;
    const char *id; /* that a patch is filed under; NULL for a slip */
    const char *exercise;
    const char *base; /* the correct program's file */

    const char *patch;
    int line; /* that a slip replaces, with this: */
    const char *slip;
} Flaw;

/* Of Flaw. */
GPtrArray *flaws_of_patches(void);
GPtrArray *flaws_of_slips(void);

/* NULL if the flaw clashes with what was done to the source before. */
const char *source_with(const char *source, const Flaw *flaw);

typedef struct {
    const char *label;
    const char *exercise;
    const char *source;
    const char *home;   /* the folder that has its headers */
    const char *header; /* the text of one more, called EXERCISE_own.h; or NULL */
} Sample;

Sample *sample_new(const char *label, const char *base, const char *source);

/* Of Sample: each patch, each slip, and each program in students/. */
GPtrArray *wrong_samples(void);

/* Returns each one's exercise in a report. They share submissions where they can, so that valgrind
 * starts less often. `option` may be NULL. */
GPtrArray *grade_samples(const GPtrArray *samples, const char *course, const char *option);

/* An array that lasts until the test program ends. */
GPtrArray *new_list(void);

/* So many of the items, drawn at random; or all, if there are no more. */
GPtrArray *some_of(const GPtrArray *items, guint count, GRand *random);

/* Whether the second passes every case that the first does, as far as a report can tell. */
bool fails_no_new_case(json_t *before, json_t *after);

#endif

/* A small course of one whole program, "sums", which reads two numbers and prints their sum. */
#ifndef SUPPORT_SUMS_H
#define SUPPORT_SUMS_H

#include "support/class.h"

#define READ "if (scanf(\"%ld %ld\", &a, &b) != 2) return 1;\n"
#define PRINT "printf(\"%ld\\n\", a + b);\n"

/* A program with the usual headers, `top` above its main, and `body` after the variables a and b.
 */
char *program_of(const char *top, const char *body);

/* It has 8 points for tests and 2 for memory, and the cases a, b and c. `keys` are more for its
 * entry, each after a comma. `body` is the reference's, or NULL for none. */
char *sums_course(const char *keys, const char *body);

void assert_full_marks(json_t *exercise);

char *sums_folder(const char *source);

/* The exercise in the JSON report, under --no-explain. */
json_t *sums_graded(const char *course, const char *source);
int sums_score(const char *course, const char *body);

#endif

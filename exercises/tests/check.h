/* What the five suites share: cmocka, and two ways to fail with a whole sentence.
 *
 * pathgrade runs the suites for you. To run one yourself, from the exercises folder:
 *
 *     gcc -g -Iinclude tests/queue_test.c queue.c -lcmocka -lm -o queue_test && ./queue_test
 *
 * A test whose name ends in _at_scale gets more time, and runs under valgrind only if it fails.
 */
#ifndef PATHGRADE_CHECK_H
#define PATHGRADE_CHECK_H

/* cmocka.h needs these four before it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>

/* Fails the test unless `condition` holds. The other arguments are as for printf. */
#define expect(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            char message[400];                                                                     \
            (void)snprintf(message, sizeof message, __VA_ARGS__);                                  \
            _assert_true(0, message, __FILE__, __LINE__);                                          \
        }                                                                                          \
    } while (0)

/* Fails the test if `evidence` shows a well-known mistake: see pathgrade explain MISTAKE. */
#define rule_out(mistake, evidence, ...) expect(!(evidence), "[" mistake "] " __VA_ARGS__)

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif

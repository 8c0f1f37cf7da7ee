/* The compiler's options. build.mk reads those that it needs from here, so keep each of them to one
 * line. */
#pragma once

#define LANGUAGE_FLAGS "-std=gnu11"

/* A suite's main hands its tests to the harness. Without -g, no line of a suite is mistaken for the
 * student's. */
#define SUITE_FLAGS "-Dmain=pathgrade_suite_main -D_cmocka_run_group_tests=pathgrade_run_tests"

/* For students' code, graded or debugged. Valgrind 3.19 cannot read clang's default DWARF. */
#define STUDENT_FLAGS "-O0 -gdwarf-4"

/* And when it is graded. Reports need only line numbers, and without a PLT valgrind has less to
 * translate. */
#define GRADING_FLAGS                                                                              \
    "-g1 -fno-plt -fPIC -pipe -Wall -fdiagnostics-color=never -fasynchronous-unwind-tables "       \
    "-ffunction-sections"

#define CHECKING_FLAGS                                                                             \
    "-fstack-protector-strong -fstack-clash-protection -fsanitize-recover=all "                    \
    "-fsanitize-coverage=trace-pc"

/* The warnings that gcc 14 refuses. */
#define MODERN_C_FLAGS                                                                             \
    "-Werror=implicit-function-declaration -Werror=implicit-int -Werror=int-conversion "           \
    "-Werror=incompatible-pointer-types"

#define GCC_FLAGS "-fmax-errors=5 -fno-canonical-system-headers"
#define GCC_CHECKS "-fsanitize=bounds-strict"

#define CLANG_FLAGS                                                                                \
    "-ferror-limit=5 -Qunused-arguments -Wno-error=incompatible-pointer-types-discards-qualifiers"

/* Unless it is told not to prune, clang counts no step in a loop that has no way out. */
#define CLANG_CHECKS "-fsanitize=array-bounds -fsanitize-coverage=no-prune"

/* Calls and globals are then as quick as in a program that is no library. */
#define BARE_FLAGS "-fno-semantic-interposition -fno-stack-protector"

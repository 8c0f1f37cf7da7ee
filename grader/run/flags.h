/* The compiler's options. build.mk reads those that it needs from here, so keep each of them to one
 * line. */
#pragma once

#define LANGUAGE_FLAGS "-std=gnu11"

/* A suite's main hands its tests to the harness. Without -g, no line of a suite is mistaken for the
 * student's. */
#define SUITE_FLAGS "-Dmain=pathgrade_suite_main -D_cmocka_run_group_tests=pathgrade_run_tests"

/* For students' code, graded or debugged. Valgrind 3.19 cannot read clang's default DWARF. */
#define STUDENT_FLAGS "-O0 -gdwarf-4"

/* And when it is graded. The warnings that become errors are those that gcc 14 refuses. Reports
 * need only line numbers, and without a PLT valgrind has less to translate. */
#define GRADING_FLAGS                                                                              \
    "-g1 -fno-plt -fPIC -pipe -Wall -fdiagnostics-color=never -fstack-protector-strong "           \
    "-fstack-clash-protection -fasynchronous-unwind-tables -fsanitize-recover=all "                \
    "-fsanitize-coverage=trace-pc -ffunction-sections "                                            \
    "-Werror=implicit-function-declaration -Werror=implicit-int -Werror=int-conversion "           \
    "-Werror=incompatible-pointer-types"

#define GCC_FLAGS "-fsanitize=bounds-strict -fmax-errors=5 -fno-canonical-system-headers"

/* Unless it is told not to prune, clang counts no step in a loop that has no way out. */
#define CLANG_FLAGS                                                                                \
    "-fsanitize=array-bounds -fsanitize-coverage=no-prune -ferror-limit=5 -Qunused-arguments "     \
    "-Wno-error=incompatible-pointer-types-discards-qualifiers"

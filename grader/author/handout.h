/* What an instructor gives out: the students' repository, and Gradescope's autograder. */
#pragma once

#include "grade/grade.h"

/* Only named files are copied, so a secret cannot come along by lying in the wrong folder. The
 * stubs are graded first, and must score nothing. `released` lists the assignments. `grader` is a
 * git URL or a package, or NULL. */
GTree *handout_for_students(const Grading *grading, const GPtrArray *released, const char *grader,
                            GError **error);

/* The whole course, secrets included, and pathgrade's own source. */
GTree *handout_for_gradescope(const Course *course, GError **error);

/* Adds the three folders of a course, under `prefix`. */
bool tree_add_course(GTree *tree, const char *prefix, const char *folder, GError **error);

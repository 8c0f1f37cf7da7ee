/* What an instructor gives out: the students' repository. */
#pragma once

#include "grade/grade.h"

/* Only named files are copied, so a secret cannot come along by lying in the wrong folder. The
 * stubs are graded first, and must score nothing. `released` lists the assignments. `grader` is a
 * git URL, a package, a portable archive, or NULL. */
GTree *handout_for_students(const Grading *grading, const GPtrArray *released, const char *grader,
                            GError **error);

/* Whether every file that the course's scenarios point at lies inside it. */
bool handout_check_self_contained(const Course *course, GError **error);

/* Adds those of the NULL-ended parts of a folder that exist, under `prefix`. */
bool tree_add_parts(GTree *tree, const char *prefix, const char *folder, const char *const *parts,
                    GError **error);

/* Adds the three folders of a course, under `prefix`. */
bool tree_add_course(GTree *tree, const char *prefix, const char *folder, GError **error);

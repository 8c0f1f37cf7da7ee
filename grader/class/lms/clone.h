/* What a student's clone says of when the work was done. */
#pragma once

#include "class/students.h"
#include "model/course.h"

#include <glib.h>

/* When the commit that is checked out was made, by the student's own clock. 0 if the folder is no
 * clone, or git is not installed. */
gint64 clone_commit_time(const char *folder);

/* Dates a late clone by its last change to a graded file. If that is late too, the latest state
 * that was on time becomes an attempt of its own. */
void clone_add_attempts(Student *student, const Course *course, gint64 due);

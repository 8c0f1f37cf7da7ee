/* Puts a handout into a repository that students may already work in. */
#pragma once

#include "model/course.h"

/* Of Assignment: those that the folder has already, and the one named. With no name, they are all
 * of them. Otherwise the course loses whatever is in none of those. */
GPtrArray *release_choose(Course *course, const char *name, const char *folder, GError **error);

/* A file that differs from what an earlier handout wrote is the student's, and is left alone. If
 * the course has changed it since, it adds a line to `kept`. `may_hold_work` lets the folder hold
 * other things, even if it is no handout yet. */
bool release_write(GTree *tree, const char *folder, bool may_hold_work, GPtrArray *kept,
                   GError **error);

/* What a student's clone says of when the work was done. */
#pragma once

#include <glib.h>

/* When the commit that is checked out was made, by the student's own clock. 0 if the folder is no
 * clone, or git is not installed. */
gint64 clone_commit_time(const char *folder);

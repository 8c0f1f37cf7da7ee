/* The only code that knows how results of formats 1 and 2 were stored: in the student's reports,
 * with the hidden failures in .pathgrade/marks/. */
#pragma once

#include "model/result_file.h"

/* NULL if the folder of results holds nothing of this student. It has no fingerprint, so it is
 * never marked again. */
Result *upgrade_result(const char *folder, const Course *course, const char *key,
                       ResultDepth depth);

/* Removes what only those formats kept. */
void upgrade_forget(const char *folder, const char *key);

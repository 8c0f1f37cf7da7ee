/* Finds the submission among all that one student handed in. */
#ifndef INTAKE_HANDIN_H
#define INTAKE_HANDIN_H

#include "model/class.h"
#include "model/submission.h"

/* Opens archives, and picks the folder that holds the work. Every choice between two files adds a
 * line to `notes`. Damage that may hide the work is an input error. If `label` is NULL, the
 * submission is named by the path of that folder. */
Submission *handin_submission(const Handin *handin, const char *label, GPtrArray *notes,
                              GError **error);

#endif

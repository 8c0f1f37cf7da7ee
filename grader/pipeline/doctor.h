/* Checks this machine by trying each thing that grading needs. */
#ifndef PIPELINE_DOCTOR_H
#define PIPELINE_DOCTOR_H

#include "model/checklist.h"
#include "sandbox/sandbox.h"

void doctor_examine(const Sandbox *sandbox, const char *scratch, GPtrArray *checklist);

#endif

/* Checks this machine by trying each thing that grading needs. */
#pragma once

#include "base/checklist.h"
#include "run/sandbox.h"

void doctor_examine(const Sandbox *sandbox, const char *scratch, GPtrArray *checklist);

/* Checks this machine by trying each thing that grading needs. */
#pragma once

#include "model/checklist.h"
#include "sandbox/sandbox.h"

void doctor_examine(const Sandbox *sandbox, const char *scratch, GPtrArray *checklist);

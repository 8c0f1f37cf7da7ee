/* Runs a program's scored cases, so that each has the verdict that it would have alone.
 *
 * Our checks take time, memory and stack. So a case first runs with them, and is done if it ends
 * well within its limits. Otherwise a bare build runs it again, and decides. If that one gets to
 * the end, the checks get more room, to finish looking at memory. */
#pragma once

#include "run/program.h"

bool program_run_cases(Program *program, GError **error);

/* Adds the slowest case's time to the result's remarks, and where memory was not fully checked. */
void program_remark_on_cases(const Program *program);

/* Shows a program's failing case: its input, and the answer beside its output. */
#pragma once

#include "model/case.h"
#include "model/result.h"

void program_describe(const Case *run, Example *example);

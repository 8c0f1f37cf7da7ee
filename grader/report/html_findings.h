/* The parts of the report's page that show what to fix. */
#pragma once

#include "model/result.h"

/* `pairs` are the page's replays, which the findings draw and link to. */
void html_add_findings(GString *out, const Result *result, const GPtrArray *pairs);

/* Each file that was started, with its findings at their lines. */
void html_add_code(GString *out, const Result *result);

/* --format, --output and --counterexamples: where a result goes. */
#pragma once

#include "report/formats.h"

/* Checks the options before any grading. Each may be NULL. */
GPtrArray *outputs_plan(char **formats, const char *output, GError **error);

bool outputs_need_replays(const GPtrArray *outputs);
bool outputs_write(const GPtrArray *outputs, const Result *result, GError **error);

/* Writes each counterexample as a scenario file, and notes its name in the finding. */
bool outputs_save_counterexamples(const char *folder, Result *result, GError **error);

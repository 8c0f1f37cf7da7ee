/* Shows what a debugger would: the lines that a case runs, and the variables at each moment. */
#pragma once

#include "run/program.h"

#include <jansson.h>

/* Runs the case again, and returns a list of its moments. It is NULL if the code cannot be watched,
 * or does something else when it is. No mark may depend on that. A moment has:
 *
 *     kind       "visit", "return", "print", "stop" or "end"
 *     step       as in harness/watch_protocol.h
 *     file, line the statement that was about to run; absent where that is not known
 *     lines      those that ran since the moment before, as [file, line]
 *     variables  each with its name and value, as safe text
 */
json_t *program_watch(Program *program, const Case *run);

/* The moment at which the case went wrong, borrowed; or NULL. */
json_t *moments_find_wrong(json_t *moments, const Case *run);

/* The set of one file's lines that the case runs; or NULL. This needs no inspector, so it is the
 * same on every machine. */
GHashTable *program_lines_run(Program *program, const Case *run, const char *file);

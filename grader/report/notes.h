/* The words round a finding that every format shares. */
#pragma once

#include "model/result.h"
#include "model/trace.h"

/* Sentences of safe text, each on one line. */
GPtrArray *finding_notes(const Finding *finding);

/* The headline and the notes, on one line. */
char *finding_message(const Finding *finding, const Exercise *exercise);

/* "in scenario maze, and 5 more (completeness, order)"; "" if it shows in none. */
char *cause_extent(const Cause *cause, const Exercise *exercise);

/* "at path.c:27", or "allocated at" for a leak; "" if it has no file. */
char *finding_place(const Finding *finding);

/* "-3 ", to put before a cause; "" for one that costs nothing by itself. */
char *loss_as_text(int points_lost);

/* As in "bfs.c:20: this comparison is wrong". */
char *change_as_text(const Change *change);

/* For a format that puts one remark on one line: the line to change, where that is known. The
 * place is borrowed. */
Place finding_remark_place(const Finding *finding);
char *finding_remark(const Finding *finding, const Exercise *exercise);

/* A line for each. */
char *variables_as_text(const json_t *variables);

const char *warnings_heading(const ExerciseResult *exercise);

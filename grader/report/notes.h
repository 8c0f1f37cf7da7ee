/* The words round a finding that every format shares. */
#pragma once

#include "model/result.h"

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

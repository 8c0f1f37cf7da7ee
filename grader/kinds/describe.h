/* What the description of a failure has in common, whatever the kind. */
#pragma once

#include "model/case.h"
#include "model/result.h"

/* Gives the example its name, and what the code printed. */
void example_begin(Example *example, const Case *run);

/* Says what stopped a case that did not return. */
void note_ending(GPtrArray *notes, const Case *run);
char *ending_text(const Case *run); /* the same, on one line */

/* Adds each line of a text as a note. */
void note_lines(GPtrArray *notes, const char *text);

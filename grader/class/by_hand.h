/* The spreadsheet in which the staff mark what no program can, such as style. */
#pragma once

#include "class/row.h"

/* Sets each row's marks and comment. A line that names nobody adds to `remarks`. */
bool by_hand_read(const char *path, const Course *course, const GPtrArray *rows, GPtrArray *remarks,
                  GError **error);

/* One with a line for each row, to be filled in. */
char *by_hand_blank_sheet(const Course *course, const GPtrArray *rows);

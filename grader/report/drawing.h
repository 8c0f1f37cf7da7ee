/* A case as plain text: the map or the list of edges, and the runs on it. */
#ifndef REPORT_DRAWING_H
#define REPORT_DRAWING_H

#include "model/result.h"

/* The finding's example, without indent; "" if it has none. */
char *drawing_of_finding(const Finding *finding, ExerciseId search);

#endif

/* Findings are data. This is the one place that puts their facts into words. */
#ifndef REPORT_NOTES_H
#define REPORT_NOTES_H

#include "model/result.h"

/* Sentences of safe text, each on one line. */
GPtrArray *finding_notes(const Finding *finding, ExerciseId exercise);

/* The headline and the notes, on one line. */
char *finding_message(const Finding *finding, ExerciseId exercise);

/* A sentence for each thing that is wrong with a filmed run, memory aside. */
GPtrArray *film_faults(const Film *film);

/* The names of `count` nodes from `first` on, separated by spaces. */
char *nodes_as_text(const Graph *graph, const GArray *nodes, int first, int count);

#endif

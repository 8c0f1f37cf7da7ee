/* Findings are data. This is the one place that puts their facts into words. */
#pragma once

#include "model/result.h"

/* Sentences of safe text, each on one line. */
GPtrArray *finding_notes(const Finding *finding, const Exercise *exercise);

/* The headline and the notes, on one line. */
char *finding_message(const Finding *finding, const Exercise *exercise);

/* A sentence for each thing that is wrong with a replayed run, memory aside. */
GPtrArray *replay_faults(const Replay *replay);

/* What a replay's picture would leave unsaid, though it is no fault. */
GPtrArray *replay_remarks(const Replay *replay);

/* "in scenario maze, and 5 more (completeness, order)"; "" if it shows in none. */
char *cause_extent(const Cause *cause, const Exercise *exercise);

/* "at path.c:27", or "allocated at" for a leak; "" if it has no file. */
char *finding_place(const Finding *finding);

/* The names of `count` nodes from `first` on, separated by spaces. */
char *nodes_as_text(const Graph *graph, const GArray *nodes, int first, int count);

/* As in 10,000. */
char *number_with_commas(int number);

/* "-3 ", to put before a cause; "" for one that costs nothing by itself. */
char *loss_as_text(int points_lost);

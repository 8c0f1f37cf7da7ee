/* Joins the shares of a class into one folder of results, as if one run had graded them all. */
#ifndef PIPELINE_MERGE_H
#define PIPELINE_MERGE_H

#include "pipeline/share.h"

/* Of Share. Refuses them unless they are all the shares of one run, each once. */
GPtrArray *merge_load_shares(char *const *folders, GError **error);

/* The shares supply the terms' class, maximum and deadline. */
bool merge_run(const GPtrArray *shares, Terms terms, Outcome *outcome, GError **error);

#endif

/* Joins the shares of a class into one folder of results, as if one run had graded them all. */
#pragma once

#include "class/share.h"

/* Of Share. Refuses them unless they are all the shares of one run, each once. */
GPtrArray *merge_load_shares(char *const *folders, GError **error);

/* The shares supply the settings' class, maximum and deadline. */
bool merge_run(const GPtrArray *shares, ClassSettings settings, ClassTotals *totals,
               GError **error);

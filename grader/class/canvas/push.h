/* Posts a folder of results to Canvas, and undoes nobody's decision there. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool writes;      /* Otherwise it only says what would change. */
    bool replaces;    /* grades that we did not write */
    const char *only; /* one student's id or name; or NULL */
    int changed;
    int unchanged;
    int left;
    int failed;
} Push;

/* Prints a line for each student who is changed or left, as it goes. */
bool canvas_push(const char *results, Push *push, GError **error);

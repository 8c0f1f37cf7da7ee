/* A copy of a file with text put round its tokens. */
#pragma once

#include "experiment/outline.h"

typedef struct {
    const Outline *outline;
    GString **before; /* for each token; or NULL */
    GString **after;
    Range removed;
} Rewrite;

Rewrite rewrite_begin(const Outline *outline);

/* Wrap the outer range before one that is inside it. */
void rewrite_wrap(Rewrite *rewrite, Range range, const char *opening, const char *closing);

/* Puts statements before and after one, with braces where it is the body of another. */
void rewrite_beside(Rewrite *rewrite, const Statement *statement, const char *before,
                    const char *after);

GBytes *rewrite_finish(Rewrite *rewrite);

/* Where the student's printing goes. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "harness/state.h"

typedef enum { OUTPUT_DROPPED, OUTPUT_KEPT, OUTPUT_AS_DETAIL } OutputUse;

bool output_capture(void);
void output_use(OutputUse use);

/* Another stream, and a write, that count as printing. */
FILE *output_open(void);
ssize_t output_write(const void *bytes, size_t size);

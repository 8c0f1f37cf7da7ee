/* Where the student's printing goes. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "harness/state.h"

typedef enum { OUTPUT_DROPPED, OUTPUT_KEPT, OUTPUT_AS_DETAIL } OutputUse;

bool output_capture(void);
void output_use(OutputUse use);

/* Gives libc's own streams back, for a whole program. Nothing is captured after this. */
void output_release(void);

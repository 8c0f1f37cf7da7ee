/* Where the student's printing goes. */
#pragma once

#include "harness/state.h"

typedef enum { OUTPUT_DROPPED, OUTPUT_KEPT, OUTPUT_AS_DETAIL } OutputUse;

bool output_capture(void);
void output_use(OutputUse use);

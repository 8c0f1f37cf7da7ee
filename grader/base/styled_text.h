/* Text for a terminal, under construction. */
#pragma once

#include "base/text.h"

typedef enum { INK_PLAIN, INK_BOLD, INK_FAINT, INK_RED, INK_GREEN, INK_YELLOW, INK_BLUE } Ink;

typedef struct {
    GString *out;
    bool colour;
} StyledText;

void styled_print(StyledText *styled, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Returns the text, and frees the rest. */
char *styled_finish(StyledText *styled);

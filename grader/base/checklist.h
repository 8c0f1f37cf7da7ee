/* What `verify` and `doctor` found: a line for each thing that they tried. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { CHECK_OK, CHECK_NOTE, CHECK_WARNING, CHECK_FAILED } CheckLevel;

typedef struct {
    CheckLevel level;
    char *text; /* safe */
} CheckLine;

GPtrArray *checklist_new(void);
void checklist_add(GPtrArray *list, CheckLevel level, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool checklist_passed(const GPtrArray *list);

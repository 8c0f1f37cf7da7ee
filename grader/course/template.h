/* The files of grader/templates/, with their blanks filled in. */
#pragma once

#include "base/tree.h"

/* Where a template needs the instructor's own words. */
#define TEMPLATE_MARK "EDIT ME"

/* Replaces each @NAME@ in one pass. `values` is a list of NAME=text. */
void template_add(GTree *tree, const char *path, const char *name, char **values);

/* Adds to such a list, which may be NULL, and returns it. Takes the text. */
char **template_value(char **values, const char *name, char *text);

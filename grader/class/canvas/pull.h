/* Fetches an assignment into a folder, whose layout is in pulled.h. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int students;
    int fetched; /* files */
    int unchanged;
    GPtrArray *failures;                       /* of text: a student, a file and the cause */
    void (*progress)(int students, int files); /* or NULL */
} Pull;

bool canvas_pull(const char *page, const char *folder, Pull *pull, GError **error);

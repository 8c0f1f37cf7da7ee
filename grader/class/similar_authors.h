/* The work to compare, as folders of results keep it. */
#pragma once

#include "model/course.h"

typedef struct {
    char *name;       /* as grades.csv has it */
    char *shown_name; /* as the summary page has it */
    char *key;        /* their folder's name */
    char *earlier;    /* the folder of results of an earlier term that they are from; or NULL */
    char *folder;
    GHashTable *files; /* an exercise's interned name to the name of its file in FOLDER/files */
    GPtrArray
        *wrong_runs; /* of interned text: "EXERCISE: SCENARIO", a tab, and a hash of the visits */
} Author;

GPtrArray *authors_new(void);

/* Adds everyone who was graded in a folder of results. */
bool authors_load(GPtrArray *authors, const Course *course, const char *results, bool is_earlier,
                  GError **error);

/* NULL if they handed in no such file. */
GBytes *author_source(const Author *author, const Exercise *exercise);

/* The course's own file for an exercise, from "exercises" or "reference"; or NULL. */
GBytes *course_source(const Exercise *exercise, const char *part);

/* submissions/STUDENT/ and base/, as JPlag and MOSS take them. */
GTree *authors_as_tree(const GPtrArray *authors, const Course *course);

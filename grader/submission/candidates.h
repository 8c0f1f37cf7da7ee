/* The folders of a hand-in that hold exercises, and which of them is the student's work. */
#pragma once

#include "submission/uploads.h"

enum { MOST_CANDIDATES = 200 };

#define CROWD_ADVICE "If they are different students', run batch on the folder that holds them"

/* A folder that holds exercises. The fields are the reasons for taking it, weightiest first. */
typedef struct {
    char *path; /* "" or ending in "/" */
    bool set_aside;
    int started;
    gint64 rank;
    bool has_main; /* among the files of a whole program */
    bool is_exercises;
    int depth;
    GPtrArray *roles;
    bool is_loose; /* A pattern such as "*.c" takes its files, so it may be a part of a tree. */
} Candidate;

typedef struct {
    const Course *course;
    GPtrArray *uploads;
    GPtrArray *candidates; /* the best first */
    GPtrArray *notes;
    bool gathered;
} Finder;

const char *finder_role_of(const Finder *finder, const Upload *upload);

/* The top of the submission that it would belong to. */
char *finder_folder_of(const Finder *finder, const Upload *upload);

const Candidate *finder_best(const Finder *finder);

bool candidates_are_rivals(const Candidate *a, const Candidate *b);

/* Negative if `a` is to be taken, and then `why` says why. */
int candidates_weigh(const Candidate *a, const Candidate *b, const char **why);

/* A clone of the course holds the model solutions, and they must never be taken for the student's.
 */
bool folder_is_set_aside(const char *folder);

bool finder_find_candidates(const Finder *finder, GError **error);

/* A folder of code without a main, such as lib/, belongs with the best one, unless it lies in
 * another program's or came in another archive. */
bool finder_is_part_of_tree(const Finder *finder, const Candidate *other);

char *finder_choose_home(const Finder *finder);

bool upload_is_named(const Upload *upload, const char *name);

void candidate_free(void *candidate);

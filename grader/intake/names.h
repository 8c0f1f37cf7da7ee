/* What a file's name says about it. */
#ifndef INTAKE_NAMES_H
#define INTAKE_NAMES_H

#include "model/exercise.h"

enum { ROLE_ANSWERS = EXERCISE_COUNT, ROLE_COUNT, NO_ROLE = -1 };

/* The exercise that a file of this name stands for, or ROLE_ANSWERS, or NO_ROLE. */
int name_role(const char *name);

/* Whether it is the very name that the course asks for, such as "bfs.c". */
bool name_is_exact(const char *name);

/* As "bfs.c.txt", "bfs (1).c" or "answers.docx": meant for a role that it cannot have. */
bool name_is_near_miss(const char *name);
#define NEAR_MISS_ADVICE "to be graded, its name must be just EXERCISE.c, or answers.yaml"

bool name_has_extension(const char *name, const char *extension);
bool name_is_source(const char *name);
bool name_is_archive(const char *name);

/* Whether any part of the path is what systems leave behind: __MACOSX, .git, Thumbs.db. */
bool path_is_litter(const char *path);

/* The last part of a path. */
const char *path_name(const char *path);

#endif

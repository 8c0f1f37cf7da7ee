/* What a file's name says about it. */
#pragma once

#include "base/file.h"
#include "model/course.h"

bool name_is_answers(const char *name);

/* The name of the exercise that a file of this name stands for, or QUIZ_NAME, or NULL. */
const char *name_role(const Course *course, const char *name);

/* The name of the first exercise that lists such a .c file among its several, or NULL. */
const char *name_taker(const Course *course, const char *name);

/* Whether the course supplies a file of this name. */
bool name_is_given(const Course *course, const char *name);

/* Whether it is the very name that the course asks for, such as "queue.c". */
bool name_is_exact(const Course *course, const char *name);

/* As "queue.c.txt" or "queue (1).c": a browser, an editor or a file manager has added to it. */
bool name_is_decorated(const char *name);

/* As "queue.cpp" or "answers.docx": meant for a role that it cannot have. */
bool name_is_near_miss(const Course *course, const char *name);
#define NEAR_MISS_ADVICE "to be graded, its name must be just EXERCISE.c, or answers.yaml"

bool name_has_extension(const char *name, const char *extension);
bool name_is_header(const char *name); /* or any other file that is there to be included */
bool name_is_source(const char *name);
bool name_is_archive(const char *name);

/* Whether any part of the path is what systems leave behind: __MACOSX, .git, Thumbs.db. */
bool path_is_litter(const char *path);

/* The folder in which the course wants a file of this name, as "src/"; or NULL. */
char *name_declared_folder(const Course *course, const char *name);

/* Whether the course wants or gives a file of just this path. */
bool name_is_asked_for(const Course *course, const char *name);

/* Whether a pattern such as "*.c" takes it, in whatever folder. */
bool name_is_taken_loosely(const Course *course, const char *name);

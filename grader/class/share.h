/* A share: the folder of results for part of a class, with all that `merge` needs to know of it. */
#pragma once

#include "class/class_list.h"

#include <jansson.h>

enum { MOST_SHARDS = 10000 };

typedef struct {
    int index; /* from 1 */
    int count; /* 0 for the whole class */
} Shard;

/* It depends on the student alone, so a late submission moves nobody else. */
bool shard_holds(Shard shard, const Student *student);

/* Describes graded rows whose scores of record are not yet settled. */
char *share_text(Shard shard, const ClassList *list, const char *compiler);

typedef struct {
    char *folder;
    json_t *json; /* It owns the text below. */
    Shard shard;
    const char *course_digest;
    const char *class_digest;
    const char *download_digest;
    const char *tools;
    const char *assignment; /* or NULL */
    char *course_folder;
    char *overrides; /* a file, or NULL */
    int max_score;
    Deadline deadline;
} Share;

Share *share_load(const char *folder, GError **error);
void share_free(Share *share);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Share, share_free)

/* The class that shares were cut from, without its files. */
Class *shares_class(const GPtrArray *shares, GError **error);

/* Gives each row what its share found, and copies the student's folder. */
bool shares_fill_list(const GPtrArray *shares, ClassList *list, GError **error);

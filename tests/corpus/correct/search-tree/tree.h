/* Search-tree records, one malloc each, in place of parent arrays. */
#ifndef TREE_H
#define TREE_H

#include "search.h"
#include <stdlib.h>

typedef struct Record {
    Node state;
    int depth;
    double g, key;
    struct Record *parent;
    struct Record *next;  /* on the frontier */
    struct Record *older; /* every record, for freeing */
} Record;

static inline Record *sprout(Record **all, Record *parent, Node state, double step) {
    Record *r = malloc(sizeof *r);
    *r = (Record){.state = state, .parent = parent, .older = *all};
    if (parent) {
        r->depth = parent->depth + 1;
        r->g = parent->g + step;
    }
    return *all = r;
}

/* Returns the path to `leaf`, which may be NULL, and frees the tree. */
static inline Path harvest(Record *all, const Record *leaf) {
    Path path = NO_PATH;
    if (leaf)
        path = (Path){calloc(leaf->depth + 1, sizeof(Node)), leaf->depth + 1};
    for (; leaf; leaf = leaf->parent)
        path.nodes[leaf->depth] = leaf->state;
    while (all) {
        Record *older = all->older;
        free(all);
        all = older;
    }
    return path;
}

#endif

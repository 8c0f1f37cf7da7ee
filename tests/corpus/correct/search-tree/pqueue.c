/* A leftist heap: a tree of cells, and every operation is a recursive merge. */
#include "pqueue.h"
#include <stdlib.h>

typedef struct Tree {
    Node node;
    int rank;
    double priority;
    struct Tree *left, *right;
} Tree;

struct PQueue {
    Tree *root;
};

static int rank(const Tree *t) {
    return t ? t->rank : 0;
}

static Tree *merge(Tree *a, Tree *b) {
    if (!a || !b)
        return a ? a : b;
    if (b->priority < a->priority)
        return merge(b, a);
    Tree *merged = merge(a->right, b);
    if (rank(merged) > rank(a->left)) {
        a->right = a->left;
        a->left = merged;
    } else {
        a->right = merged;
    }
    a->rank = rank(a->right) + 1;
    return a;
}

PQueue *pqueue_new(void) {
    return calloc(1, sizeof(PQueue));
}

void pqueue_free(PQueue *q) {
    while (q->root)
        pqueue_pop(q);
    free(q);
}

bool pqueue_is_empty(const PQueue *q) {
    return !q->root;
}

void pqueue_push(PQueue *q, Node node, double priority) {
    Tree *leaf = malloc(sizeof *leaf);
    *leaf = (Tree){node, 1, priority, NULL, NULL};
    q->root = merge(q->root, leaf);
}

Node pqueue_pop(PQueue *q) {
    Tree top = *q->root;
    free(q->root);
    q->root = merge(top.left, top.right);
    return top.node;
}

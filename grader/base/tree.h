/* A set of files in memory, to be written as a folder or a zip. */
#pragma once

#include "base/error.h"

/* Paths to GBytes, in order. A file that begins with "#!" is written as a program. */
GTree *tree_new(void);

typedef struct {
    GTreeNode *node;
    const char *path;
    GBytes *bytes;
} TreeFile;

TreeFile tree_file(GTreeNode *node);

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name takes no parentheses
#define FOR_EACH_FILE(file, tree)                                                                  \
    for (TreeFile file = tree_file(g_tree_node_first(tree)); file.node != NULL;                    \
         file = tree_file(g_tree_node_next(file.node)))
// NOLINTEND(bugprone-macro-parentheses)

static inline bool tree_holds(GTree *tree, const char *path) {
    return g_tree_lookup(tree, path) != NULL;
}

/* The path of the first file that has this name, in whatever folder; or NULL. */
const char *tree_find_name(GTree *tree, const char *name);

/* Adds all of another tree, under a folder that may be "". */
void tree_add_all(GTree *tree, const char *folder, GTree *files);

/* Each takes what it is given. */
void tree_add(GTree *tree, const char *path, GBytes *bytes);
void tree_add_text(GTree *tree, const char *path, char *text);

/* Adds a file, or a folder with all it holds but dotfiles. */
bool tree_add_copy(GTree *tree, const char *path, const char *from, GError **error);

/* The folder must be new, or hold none of these files and nothing but dotfiles, such as .git. */
bool tree_check_has_room(GTree *tree, const char *folder, GError **error);

/* The first checks that. The second replaces whatever is in the way. */
bool tree_write_folder(GTree *tree, const char *folder, GError **error);
bool tree_write_over(GTree *tree, const char *folder, GError **error);

/* An archive of the kind that `name` has by its extension, or else a zip. */
GBytes *tree_pack(GTree *tree, const char *name, GError **error);
bool tree_write_zip(GTree *tree, const char *path, GError **error);

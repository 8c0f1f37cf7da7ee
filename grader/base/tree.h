/* A set of files in memory, to be written as a folder or a zip. */
#ifndef BASE_TREE_H
#define BASE_TREE_H

#include "base/error.h"

/* Paths to GBytes, in order. A file that begins with "#!" is written as a program. */
GTree *tree_new(void);

/* Each takes what it is given. */
void tree_add(GTree *tree, const char *path, GBytes *bytes);
void tree_add_text(GTree *tree, const char *path, char *text);

/* Adds a file, or a folder with all it holds but dotfiles. */
bool tree_add_copy(GTree *tree, const char *path, const char *from, GError **error);

/* The folder must be new, or hold none of these files and nothing but dotfiles, such as .git. */
bool tree_write_folder(GTree *tree, const char *folder, GError **error);
bool tree_write_zip(GTree *tree, const char *path, GError **error);

#endif

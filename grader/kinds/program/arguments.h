/* A program's arguments: the exercise's `args`, or a case's own X.args. */
#pragma once

#include "base/yaml.h"
#include "model/exercise.h"

/* Keeps a list of words in the exercise's settings, under the key. */
bool arguments_read(Exercise *exercise, const Yaml *entry, const char *key, GError **error);

bool arguments_check_file(const char *path, GBytes *text, GError **error);

/* `written` is the case's own X.args, or NULL. */
char **arguments_of(const Exercise *exercise, GBytes *written);

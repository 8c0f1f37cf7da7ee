/* Reads an exercise's cmocka suites, public and hidden, and the weights of their tests. */
#pragma once

#include "base/yaml.h"
#include "model/exercise.h"

bool suite_load_files(Exercise *exercise, const Yaml *entry, GError **error);

/* A program's files in the course: its written cases, its generator and its validator. */
#pragma once

#include "base/yaml.h"
#include "model/course.h"

bool program_load_files(Exercise *exercise, const Yaml *entry, GError **error);

/* A program's keys in course.yaml, and the files of its cases. */
#pragma once

#include "base/yaml.h"
#include "run/grading.h"

bool program_read_entry(Exercise *exercise, const Yaml *entry, GError **error);
void program_write_entry(const Exercise *exercise, json_t *entry);

/* The public cases and some generated ones, each with its answer, and the validator. */
bool program_hand_out(const Grading *grading, const Exercise *exercise, GTree *handout,
                      GError **error);

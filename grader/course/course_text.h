/* The students' copies of the course's YAML files. They are written from the loaded course, so no
 * comment of the instructor's, with a seed or an answer in it, can come along. */
#pragma once

#include "model/course.h"

/* `released` is of Assignment. `faults` has, by an exercise's name, the list of the course's own.
 */
char *course_yaml_for_students(const Course *course, const GPtrArray *released,
                               const json_t *faults);
char *quiz_yaml_for_students(const Course *course);

char *lessons_yaml_for_students(const Course *course);

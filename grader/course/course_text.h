/* The students' copies of the course's YAML files. They are written from the loaded course, so no
 * comment of the instructor's, with a seed or an answer in it, can come along. */
#pragma once

#include "model/course.h"

char *course_yaml_for_students(const Course *course, const GPtrArray *released); /* of Assignment */
char *quiz_yaml_for_students(const Course *course);

char *lessons_yaml_for_students(const Course *course);

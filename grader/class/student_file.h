/* A student, as a share and the history store one. */
#pragma once

#include "class/students.h"

#include <jansson.h>

/* A student without their files, as it is stored. `only` may name the one attempt to keep. */
json_t *student_json(const Student *student, const Handin *only);

/* Adds them to the class. NULL if the object is damaged. */
Student *student_from_json(json_t *object, Class *class);

/* course/ reads what an instructor writes, and helps to write it. Start here.
 *
 * A folder with exercises/, scenarios/ and reference/ comes in, and a Course goes out, loaded
 * whole. Whatever is wrong with it is an input error that names the file and the line. `new`,
 * `verify` and `handout` are here too, as they edit, check and copy those same files. */
#pragma once

#include "model/course.h"

/* `chosen` if it is not NULL, else the nearest course at or above the working directory, else
 * the one installed with the program. */
Course *course_open(const char *chosen, GError **error);

/* The folder of the course that came with the program, or NULL. */
char *course_installed(void);

/* The path of the course.yaml of the course that course_open would find. */
char *course_settings_path(const char *chosen, GError **error);

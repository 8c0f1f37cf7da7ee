/* The folder that `canvas pull` writes, as batch reads it, and the grades that batch leaves for
 * `canvas push`.
 *
 *     pathgrade-canvas.json       the assignment, and its students' ids
 *     USER/student.json           their due date, excuse, group and attempts
 *     USER/FILE-ID/NAME           each file that they sent
 */
#pragma once

#include "class/students.h"

#define PULLED_INDEX "pathgrade-canvas.json"
#define PULLED_STUDENT "student.json"
#define GRADES_TO_POST ".pathgrade/canvas.json"

enum { PULLED_FORMAT = 1 };

/* NULL if the folder was not pulled. */
json_t *pulled_index(const char *folder);

/* `file` has its "id" and its "name". */
char *pulled_file_path(const char *folder, json_int_t user, const json_t *file);

/* Adds everyone who handed in, and sets the class's `canvas`. */
bool pulled_read(Class *class, const char *folder, GError **error);

/* Gives the rows their logins, so that an override can name them so. */
void pulled_name_people(const Class *class, const GPtrArray *rows);

/* The text of GRADES_TO_POST. */
char *pulled_grades_to_post(const Class *class, const GPtrArray *rows, int max_score);

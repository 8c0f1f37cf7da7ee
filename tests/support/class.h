/* Building a class's download, and reading its results. */
#ifndef SUPPORT_CLASS_H
#define SUPPORT_CLASS_H

#include "support/support.h"

/* Packs what a folder holds, as a zip or a tar.gz by the name given. Returns that name. */
const char *pack(const char *folder, const char *archive);

/* An archive of one entry, with any path. `link` makes it a symbolic link to that target. */
void pack_entry(const char *archive, const char *path, const char *link, size_t zeros);

/* A cell of OUT/grades.csv, by the row's student and the column's header. */
const char *grades_cell(const char *out, const char *student, const char *column);

/* Text with each run of blanks and line feeds as one space. */
char *flattened(const char *whole);

#define BATCH(input, out, ...) PATHGRADE("batch", input, "--out", out, ##__VA_ARGS__)
#define assert_cell(out, student, column, value)                                                   \
    assert_string_equal(grades_cell(out, student, column), value)

/* A path for results, which does not exist yet. */
char *new_out(void);

/* An answers.yaml that earns so many of the default quiz's points. */
char *answers_worth(int points);

/* A submission that earns so many points. */
char *work_worth(int points);

/* A copy of the course, with these lines added to course.yaml. */
char *course_with(const char *entries);

#endif

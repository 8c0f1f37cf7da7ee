#include "support/sums.h"

char *program_of(const char *top, const char *body) {
    return text(
        "%s\n#include <fcntl.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
        "#include <sys/mman.h>\n#include <sys/stat.h>\n#include <unistd.h>\n"
        "int main(int count, char **words) {\nlong a = 0, b = 0;\n%s\nreturn 0;\n}\n",
        top, body);
}

char *sums_course(const char *keys, const char *body) {
    char *course = new_folder();
    write_file(course, "exercises/course.yaml",
               text("format: 4\ntotal: 10\nexercises:\n"
                    "  - {name: sums, kind: program, points: {tests: 8, memory: 2}%s}\n",
                    keys));
    write_file(course, "exercises/sums.c", "int main(void) { /* TODO */ return 0; }\n");
    write_file(course, "exercises/tests/sums/a.in", "1 2\n");
    write_file(course, "exercises/tests/sums/b.in", "40 2\n");
    write_file(course, "exercises/tests/sums/c.in", "-7 3\n");

    if (body != NULL) {
        write_file(course, "reference/sums.c", program_of("", body));
    }
    return course;
}

char *sums_folder(const char *source) {
    char *folder = new_folder();
    write_file(folder, "sums.c", source);
    return folder;
}

json_t *sums_graded(const char *course, const char *source) {
    return exercise_in(GRADE(sums_folder(source), "--course", course, "--no-explain"), "sums");
}

int sums_score(const char *course, const char *body) {
    return int_at(sums_graded(course, program_of("", body)), "score");
}

void assert_full_marks(json_t *exercise) {
    require(has_full_marks(exercise), "%s", json_text(exercise));
}

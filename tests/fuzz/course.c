/* The input serves as course.yaml, as quiz.yaml, and as C source. */
#include "base/c_source.h"
#include "course/course_file.h"
#include "course/quiz_file.h"
#include "kinds/presets.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool (*const readers[])(Course *, const Yaml *, GError **) = {course_read_settings,
                                                                  course_read_quiz};
    g_autoptr(GBytes) source = g_bytes_new(data, size);
    g_autoptr(YamlFile) file = yaml_parse("fuzz.yaml", source, NULL);
    for (size_t i = 0; file != NULL && i < G_N_ELEMENTS(readers); i++) {
        g_autoptr(Course) course = course_with_presets("/");
        g_autoptr(GError) error = NULL;
        bool read = readers[i](course, file->root, &error);
        g_assert(read == (error == NULL));
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    c_source_list_tests(source, names);
    g_free(c_source_line(source, 1 + c_source_is_stub(source)));
    return 0;
}

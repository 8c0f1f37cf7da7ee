#include "base/each.h"
#include "course/answers_file.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Question question = {.options = {"one", "two", "three", "four"}, .option_count = 4};
    g_autoptr(GPtrArray) questions = g_ptr_array_new();
    while (questions->len < 10) {
        g_ptr_array_add(questions, &question);
    }
    g_autoptr(GBytes) source = g_bytes_new(data, size);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *letters = answers_parse("fuzz.yaml", source, questions, problems);
    for (guint i = 0; i < questions->len; i++) {
        g_assert(strchr("ABCD", letters[i]) != NULL);
    }
    FOR_EACH (char, problem, problems) {
        g_assert(g_str_has_prefix(problem, "fuzz.yaml:") && g_utf8_validate(problem, -1, NULL));
    }
    return 0;
}

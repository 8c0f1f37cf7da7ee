#include "base/each.h"
#include "submission/answers_file.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *options[] = {"one", "two", "three", "four"};
    Question kinds[] = {{.id = "1", .option_count = 4},
                        {.id = "2", .type = ASK_SEVERAL, .option_count = 4},
                        {.id = "3", .type = ASK_NUMBER},
                        {.id = "order", .type = ASK_TRACE}};
    memcpy(kinds[0].options, options, sizeof options);
    g_autoptr(GPtrArray) questions = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_ptr_array_add(questions, &kinds[i]);
    }
    g_autoptr(GBytes) source = g_bytes_new(data, size);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Answers) answers = answers_parse("fuzz.yaml", source, questions, problems);

    /* What is saved must read back as it was. */
    g_autofree char *saved = answers_to_yaml(answers, questions);
    g_autoptr(GBytes) bytes = g_bytes_new(saved, strlen(saved));
    g_autoptr(Answers) again = answers_parse("fuzz.yaml", bytes, questions, problems);
    for (guint i = 0; i < questions->len; i++) {
        g_assert_cmpstr(answers->given->pdata[i], ==, again->given->pdata[i]);
    }
    FOR_EACH (char, problem, problems) {
        g_assert(g_str_has_prefix(problem, "fuzz.yaml:") && g_utf8_validate(problem, -1, NULL));
    }
    return 0;
}

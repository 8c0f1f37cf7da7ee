/* Whatever loads must be written out as a scenario that loads the same. */
#include "course/scenario_file.h"
#include "kinds/presets.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) source = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) known = presets_new();
    g_autoptr(Scenario) scenario = scenario_parse("fuzz.yaml", source, known, &error);
    g_assert((scenario == NULL) == (error != NULL));
    if (scenario != NULL) {
        g_autofree char *yaml = problem_to_yaml(g_ptr_array_index(scenario->problems, 0));
        g_autoptr(GBytes) written = g_bytes_new(yaml, strlen(yaml));
        g_autoptr(Scenario) again = scenario_parse("again.yaml", written, known, &error);
        g_assert_no_error(error);
        g_autofree char *same = problem_to_yaml(g_ptr_array_index(again->problems, 0));
        g_assert_cmpstr(yaml, ==, same);
    }
    return 0;
}

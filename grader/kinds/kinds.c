#include "kinds/kind.h"

const Kind *const KINDS[] = {&SEARCH_KIND, &TRAVERSAL_KIND, &SUITE_KIND, &PROGRAM_KIND, NULL};

const char **kind_names(void) {
    const char **names = g_new0(const char *, G_N_ELEMENTS(KINDS));
    for (int i = 0; KINDS[i] != NULL; i++) {
        names[i] = KINDS[i]->name;
    }
    return names;
}

#include "course/template.h"

#include "base/asset.h"

static gboolean fill_blank(const GMatchInfo *match, GString *out, void *values) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append(out, g_environ_getenv(values, name));
    return FALSE;
}

void template_add(GTree *tree, const char *path, const char *name, char **values) {
    g_autofree char *asset = g_strconcat("templates/", name, NULL);
    g_autoptr(GBytes) template = asset_get(asset);
    g_autoptr(GRegex) blank = g_regex_new("@([A-Z]+)@", 0, 0, NULL);
    tree_add_text(tree, path,
                  g_regex_replace_eval(blank, g_bytes_get_data(template, NULL), -1, 0, 0,
                                       fill_blank, values, NULL));
}

char **template_value(char **values, const char *name, char *text) {
    g_autofree char *owned = text;
    return g_environ_setenv(values, name, owned, TRUE);
}

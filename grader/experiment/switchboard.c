#include "experiment/switchboard.h"

#include "base/each.h"
#include "experiment/rewrite.h"

/* Each edit's code stands on a line with this number plus its own, by which errors are known. */
enum { FIRST_LINE = 1000000 };

#define TEST "\n#line %d\npathgrade_edit == %d"

/* The edits at one site, or on one side of a statement. */
typedef struct {
    GString *branches;
    int lowest;
    int highest;
} Switch;

static void switch_free(void *data) {
    g_string_free(((Switch *)data)->branches, TRUE);
    g_free(data);
}

static GString *branches_at(GHashTable *switches, const void *place, int number) {
    Switch *found = g_hash_table_lookup(switches, place);
    if (found == NULL) {
        found = g_new(Switch, 1);
        *found = (Switch){g_string_new(NULL), number, number};
        g_hash_table_insert(switches, (void *)place, found);
    }

    found->highest = number;
    return found->branches;
}

static void add_replacement(GHashTable *switches, const Outline *outline, const Edit *edit,
                            int number) {
    const Site *site = edit->site;
    g_autofree char *before = range_text(outline, (Range){site->range.first, edit->replaced.first});
    g_autofree char *after = range_text(outline, (Range){edit->replaced.end, site->range.end});

    GString *branches = branches_at(switches, site, number);
    if (site->kind == SITE_STATEMENT) {
        g_string_append_printf(branches, "if (" TEST ") { %s %s %s } else ", FIRST_LINE + number,
                               number, before, edit->text, after);
    } else {
        const char *cast = site->kind == SITE_EFFECT      ? "(void)"
                           : site->kind == SITE_CONDITION ? "!!"
                                                          : "";
        g_string_append_printf(branches, TEST " ? %s(%s %s %s) : ", FIRST_LINE + number, number,
                               cast, before, edit->text, after);
    }
}

/* The test of the range spares the other edits' runs a step for each branch here. */
static char *range_test(const Switch *here) {
    return g_strdup_printf("(unsigned)(pathgrade_edit - %d) <= %d", here->lowest,
                           here->highest - here->lowest);
}

static char *added_statements(const Switch *here) {
    g_autofree char *test = here != NULL ? range_test(here) : NULL;
    return here != NULL ? g_strdup_printf(" if (%s) { %s\n#line 1\n} ", test, here->branches->str)
                        : g_strdup("");
}

static void wrap_site(Rewrite *rewrite, const Site *site, const Switch *here) {
    g_autofree char *test = range_test(here);
    g_autofree char *same = range_text(rewrite->outline, site->range);
    const char *cast = site->kind == SITE_EFFECT      ? "(void)"
                       : site->kind == SITE_CONDITION ? "!!"
                                                      : "";

    g_autofree char *opening = site->kind == SITE_STATEMENT
                                   ? g_strdup_printf("{ if (%s) { %s\n#line 1\n{ %s } } else { ",
                                                     test, here->branches->str, same)
                                   : g_strdup_printf("(%s ? (%s\n#line 1\n%s(%s)) : %s(", test,
                                                     here->branches->str, cast, same, cast);
    rewrite_wrap(rewrite, site->range, opening, site->kind == SITE_STATEMENT ? " } }" : "))");
}

GBytes *switchboard_source(const Outline *outline, const GPtrArray *edits) {
    g_autoptr(GHashTable) at_sites = g_hash_table_new_full(NULL, NULL, NULL, switch_free);
    g_autoptr(GHashTable) before = g_hash_table_new_full(NULL, NULL, NULL, switch_free);
    g_autoptr(GHashTable) after = g_hash_table_new_full(NULL, NULL, NULL, switch_free);

    for (int number = 1; number <= (int)edits->len; number++) {
        const Edit *edit = g_ptr_array_index(edits, number - 1);
        if (edit->site != NULL) {
            add_replacement(at_sites, outline, edit, number);
        }
        if (edit->beside != NULL) {
            g_string_append_printf(
                branches_at(edit->is_after ? after : before, edit->beside, number),
                "if (" TEST ") { %s } ", FIRST_LINE + number, number, edit->statement);
        }
    }

    Rewrite rewrite = rewrite_begin(outline);
    FOR_EACH (Statement, statement, outline->statements) {
        g_autofree char *first = added_statements(g_hash_table_lookup(before, statement));
        g_autofree char *last = added_statements(g_hash_table_lookup(after, statement));
        if (first[0] != '\0' || last[0] != '\0') {
            rewrite_beside(&rewrite, statement, first, last);
        }
    }
    FOR_EACH (Site, site, outline->sites) {
        if (g_hash_table_contains(at_sites, site)) {
            wrap_site(&rewrite, site, g_hash_table_lookup(at_sites, site));
        }
    }
    return rewrite_finish(&rewrite);
}

/* The compiler tells of an undeclared name only once in each function. */
static bool uses_undeclared(const Edit *edit, const Edit *refused, const char *name) {
    const Statement *own = edit->beside != NULL ? edit->beside : edit->site->statement;
    const Statement *other = refused->beside != NULL ? refused->beside : refused->site->statement;
    g_autofree char *pattern = g_strdup_printf("\\b%s\\b", name);
    g_autofree char *code = g_strconcat(edit->text, " ", edit->statement, NULL);

    return own->function == other->function && strstr(code, name) != NULL &&
           g_regex_match_simple(pattern, code, G_REGEX_RAW, 0);
}

bool switchboard_drop_refused(GPtrArray *edits, const char *errors) {
    g_autoptr(GRegex) place =
        g_regex_new(":(1\\d{6}):(?:.*'(\\w+)' undeclared)?", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) refused = g_hash_table_new(NULL, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(place, errors, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *line = g_match_info_fetch(match, 1);
        g_autofree char *name = g_match_info_fetch(match, 2);
        guint number = (guint)g_ascii_strtoll(line, NULL, 10) - FIRST_LINE;
        g_hash_table_add(refused, GUINT_TO_POINTER(number));

        for (guint i = 0;
             name != NULL && name[0] != '\0' && number - 1 < edits->len && i < edits->len; i++) {
            if (uses_undeclared(g_ptr_array_index(edits, i), g_ptr_array_index(edits, number - 1),
                                name)) {
                g_hash_table_add(refused, GUINT_TO_POINTER(i + 1));
            }
        }
    }

    guint count = edits->len;
    for (guint number = count; number > 0; number--) {
        if (g_hash_table_contains(refused, GUINT_TO_POINTER(number))) {
            g_ptr_array_remove_index(edits, number - 1);
        }
    }
    return edits->len < count;
}

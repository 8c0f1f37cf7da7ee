#include "experiment/strength.h"

#include "base/c_source.h"
#include "base/text.h"
#include "experiment/operands.h"
#include "experiment/sieve.h"

/* Most other edits, such as "<=" for "<" between ties, leave a program as right as it was. Only
 * valgrind would miss a free, and nothing would miss a check that never fails. */
static bool is_telling(const Outline *outline, const Edit *edit) {
    g_autofree char *code =
        edit->site != NULL ? range_text(outline, edit->site->statement->range) : NULL;
    g_auto(GStrv) is_upkeep =
        code != NULL
            ? text_match(
                  "free|fclose|assert|stderr|perror|exit|scanf|fgets|NULL|argc|return (EXIT|1;|0;)",
                  code)
            : NULL;
    bool removes = edit->kind == CHANGE_EXTRA || edit->kind == CHANGE_CONDITION;
    return code != NULL && is_upkeep == NULL && removes;
}

static int try_file(Program *program, const char *file, GPtrArray *uncaught, GError **error) {
    GBytes *source = g_tree_lookup(program->workspace->submission->sources, file);
    g_autoptr(Outline) outline = program_outline(program, source);
    if (outline == NULL) {
        return 0;
    }

    g_autoptr(GPtrArray) operands = operands_of(outline);
    g_autoptr(GPtrArray) edits = edits_new();
    propose_signs(&(Editor){outline, operands, NULL, edits});
    for (guint i = edits->len; i-- > 0;) {
        if (!is_telling(outline, g_ptr_array_index(edits, i))) {
            g_ptr_array_remove_index(edits, i);
        }
    }

    long effort = G_MAXLONG;
    g_autoptr(GTree) edited = tree_new();
    Sieve sieve = {.program = program,
                   .file = file,
                   .outline = outline,
                   .edited = edited,
                   .effort_left = &effort};
    g_autoptr(GPtrArray) harmless = sieve_harmless_edits(&sieve, edits, error);

    int told = 0;
    FOR_EACH (Edit, edit, harmless) {
        g_autofree char *line = c_source_line(source, edit->line);
        if (edit->line != told) {
            texts_add(uncaught, "%s:%d %s: %s", file, edit->line,
                      edit->kind == CHANGE_EXTRA ? "can be left out" : "can test something else",
                      line);
        }
        told = edit->line;
    }
    return harmless != NULL ? (int)edits->len : -1;
}

int program_find_uncaught(Program *program, GPtrArray *uncaught, GError **error) {
    g_autoptr(GPtrArray) files = program_files(program);
    int total = 0;

    FOR_EACH (char, file, files) {
        int tried = try_file(program, file, uncaught, error);
        if (tried < 0) {
            return -1;
        }
        total += tried;
    }
    return total;
}

#include "experiment/edit.h"

#include "base/text.h"
#include "experiment/rewrite.h"

static void edit_free(void *data) {
    Edit *edit = data;
    g_free(edit->text);
    g_free(edit->statement);
    g_free(edit);
}

GPtrArray *edits_new(void) {
    return g_ptr_array_new_with_free_func(edit_free);
}

Edit *edit_replace(Editor *editor, const Site *site, Range range, ChangeKind kind, int doubt,
                   const char *format, ...) {
    Edit *edit = g_new(Edit, 1);
    *edit = (Edit){.kind = kind,
                   .doubt = doubt,
                   .line = token_at(editor->outline, range.first)->line,
                   .replaced = range,
                   .text = TEXT_FROM_ARGUMENTS(format),
                   .site = site};

    g_ptr_array_add(editor->edits, edit);
    return edit;
}

void edit_add_statement(Edit *edit, const Statement *beside, bool is_after, const char *text) {
    edit->beside = beside;
    edit->is_after = is_after;
    edit->statement = g_strconcat(is_after ? " " : "", text, is_after ? "" : " ", NULL);
}

bool editor_ran(const Editor *editor, const Statement *statement) {
    return editor->lines_run == NULL ||
           g_hash_table_contains(editor->lines_run, GINT_TO_POINTER(statement->line));
}

GBytes *edit_apply(const Outline *outline, const Edit *edit) {
    Rewrite rewrite = rewrite_begin(outline);

    if (edit->beside != NULL) {
        rewrite_beside(&rewrite, edit->beside, edit->is_after ? "" : edit->statement,
                       edit->is_after ? edit->statement : "");
    }
    rewrite_wrap(&rewrite, edit->replaced, edit->text, "");
    rewrite.removed = edit->replaced;
    return rewrite_finish(&rewrite);
}

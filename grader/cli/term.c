#include "base/each.h"
#include "base/text.h"
#include "class/term_table.h"
#include "cli/commands.h"
#include "cli/terminal.h"

bool command_term(Context *context, GError **error) {
    static const char *const formats[] = {"text", "csv", NULL};
    char *format = NULL;
    const GOptionEntry entries[] = {OPTION_TEXT("format", &format, "FORMAT", "text or csv"),
                                    G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 1, G_MAXINT, error)) {
        return false;
    }

    int chosen = format != NULL ? text_choose(format, formats, "there is no format", error) : 0;
    if (chosen < 0) {
        return false;
    }

    g_autoptr(GPtrArray) ledgers = g_ptr_array_new_with_free_func((GDestroyNotify)ledger_free);
    for (char **folder = context->operands; *folder != NULL; folder++) {
        Ledger *ledger = ledger_load(*folder, error);
        if (ledger == NULL) {
            return false;
        }
        g_ptr_array_add(ledgers, ledger);
    }

    g_autoptr(TermTable) table = term_table(ledgers, error);
    if (table == NULL) {
        return false;
    }

    g_autofree char *text = chosen == 0 ? term_table_as_text(table) : term_table_as_csv(table);
    bool printed = cli_print(text, error);
    cli_warn(table->remarks);
    context->status = table->remarks->len > 0 ? EXIT_BELOW : EXIT_FULL_MARKS;
    return printed;
}

/* Refusals whose cause the compiler's or the loader's words do not give away. */
#include "base/c_source.h"
#include "base/text.h"
#include "run/build.h"

enum { MOST_LINES_NAMED = 12 };

typedef struct {
    gunichar first;
    gunichar last;
    const char *name;
} Lookalike;

static const Lookalike LOOKALIKES[] = {
    {0xa0, 0xa0, "no-break space"},      {0x2000, 0x200a, "wide or narrow space"},
    {0x200b, 0x200f, "invisible mark"},  {0xfeff, 0xfeff, "invisible mark"},
    {0x202f, 0x202f, "no-break space"},  {0x3000, 0x3000, "wide space"},
    {0x2018, 0x201f, "curly quote"},     {0x2010, 0x2015, "dash"},
    {0x2212, 0x2212, "long minus sign"}, {0xff01, 0xff5e, "full-width character"}};

static char *character_name(gunichar character) {
    for (size_t i = 0; i < G_N_ELEMENTS(LOOKALIKES); i++) {
        if (character >= LOOKALIKES[i].first && character <= LOOKALIKES[i].last) {
            return g_strdup_printf("a %s (U+%04X)", LOOKALIKES[i].name, character);
        }
    }

    if (character == C_SOURCE_NOT_UTF8) {
        return g_strdup("a byte that is not UTF-8");
    }
    return g_strdup_printf("the character U+%04X", character);
}

/* "a dash (U+2013) on lines 3, 8" */
static char *character_with_lines(const GArray *strays, gunichar character) {
    g_autoptr(GPtrArray) lines = texts_new();
    int previous = 0;
    for (guint i = 0; i < strays->len && lines->len <= MOST_LINES_NAMED; i++) {
        StrayCharacter stray = g_array_index(strays, StrayCharacter, i);
        if (stray.character == character && stray.line != previous) {
            previous = stray.line;
            texts_add(lines, lines->len < MOST_LINES_NAMED ? "%d" : "%d and on", stray.line);
        }
    }

    g_autofree char *name = character_name(character);
    g_autofree char *numbers = text_joined(lines, ", ");
    return g_strdup_printf("%s on line%s %s", name, text_plural(lines->len), numbers);
}

/* NULL unless the line of the error holds one. */
static char *pasted_characters(const Submission *submission, const Place *place) {
    enum { MOST_KINDS_NAMED = 8 };
    GBytes *source = place->file != NULL ? submission_source(submission, place->file, NULL) : NULL;
    if (source == NULL) {
        return NULL;
    }

    g_autoptr(GArray) strays = c_source_stray_characters(source);
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) kinds = texts_new();
    bool is_the_cause = false;
    for (guint i = 0; i < strays->len; i++) {
        StrayCharacter stray = g_array_index(strays, StrayCharacter, i);
        is_the_cause |= stray.line == place->line;
        if (kinds->len < MOST_KINDS_NAMED &&
            g_hash_table_add(named, GUINT_TO_POINTER(stray.character))) {
            g_ptr_array_add(kinds, character_with_lines(strays, stray.character));
        }
    }
    return is_the_cause ? text_joined(kinds, "; ") : NULL;
}

static char *windows_header(const char *message) {
    g_auto(GStrv) match = text_match(
        "^'?((?:conio|windows|dos|io|direct|process|tchar|stdafx|crtdbg|winsock2?)\\.h)'?"
        "(?:: No such file| file not found)",
        message);
    return match != NULL ? g_strdup_printf("%s is for Windows only. Remove it", match[1]) : NULL;
}

static bool is_an_exercise(const Course *course, const char *function) {
    FOR_EACH (Exercise, exercise, course->known) {
        if (g_strv_contains((const char *const *)exercise->functions, function)) {
            return true;
        }
    }
    return false;
}

static char *other_definition(const Workspace *workspace, const Exercise *exercise,
                              const char *message) {
    g_auto(GStrv) match = text_match("(?|^(\\w+) is used, but|"
                                     "(?:declaration of|undeclared) function \\W+(\\w+))",
                                     message);
    if (match == NULL || is_an_exercise(workspace->course, match[1])) {
        return NULL;
    }

    const SubmittedFile *own = submission_file(workspace->submission, exercise->name);
    if (c_source_definition_line(own->bytes, match[1]) > 0) {
        return NULL;
    }

    FOR_EACH_FILE (file, workspace->submission->sources) {
        int line =
            g_str_has_suffix(file.path, ".h") ? 0 : c_source_definition_line(file.bytes, match[1]);
        if (line > 0) {
            return g_strdup_printf("%s is defined at %s:%d, which is not built with %s", match[1],
                                   file.path, line, own->name);
        }
    }
    return NULL;
}

/* Takes the detail. Returns whether there is one. */
static bool rename_refusal(Build *build, const char *id, char *detail) {
    g_autofree char *taken = detail;
    if (taken == NULL) {
        return false;
    }

    g_clear_pointer(&build->detail, g_free);
    g_clear_pointer(&build->excerpt, g_free);
    return build_refuse(build, id, "%s", taken);
}

void build_name_cause(const Workspace *workspace, const Exercise *exercise, Build *build) {
    if (!g_str_equal(build->refusal, "compile-error") &&
        !g_str_equal(build->refusal, "link-error")) {
        return;
    }

    if (!rename_refusal(build, "pasted-characters",
                        pasted_characters(workspace->submission, &build->place)) &&
        !rename_refusal(build, "windows-only-header", windows_header(build->detail))) {
        rename_refusal(build, "defined-in-another-file",
                       other_definition(workspace, exercise, build->detail));
    }
}

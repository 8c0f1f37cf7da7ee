/* The little that pathgrade reads from C source itself. The compiler does the rest. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether the file still says TODO, and its functions only return placeholders. */
bool c_source_is_stub(GBytes *source);

/* Whether `text` holds nearly all the longer statements of `source`, in comments or not. */
bool c_source_is_quoted_in(GBytes *source, GBytes *text);

/* Adds the name in each cmocka_unit_test(...), in order. */
void c_source_list_tests(GBytes *source, GPtrArray *names);

/* Adds the name of each function and variable that the file declares, and leaves to another file
 * to define. */
void c_source_list_declared(GBytes *source, GPtrArray *names);

/* Whether it declares each function of `model` with the same types, "const" aside. */
bool c_source_has_prototypes_of(GBytes *source, GBytes *model);

/* The line, from 1, that begins the definition of a function; 0 if none is seen. */
int c_source_definition_line(GBytes *source, const char *function);

/* One line, counted from 1, as safe text without its indent; NULL if there is none. */
char *c_source_line(GBytes *source, int line);

/* The first line that matches, going from `line` in steps of 1 or -1; `line` if none nearby does.
 */
int c_source_nearest_line(GBytes *source, int line, int step, const char *pattern);

typedef struct {
    gunichar character;
    int line;
} StrayCharacter;

enum { C_SOURCE_NOT_UTF8 = 0xfffd };

/* Of StrayCharacter: all but ASCII and letters, outside comments and literals. */
GArray *c_source_stray_characters(GBytes *source);

/* Adds the name of each function and variable that the file defines; static ones only if asked. */
void c_source_list_defined(GBytes *source, bool with_static, GPtrArray *names);

bool c_source_defines_main(GBytes *source);

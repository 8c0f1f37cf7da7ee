/* What the pages share. A page is one file, and loads nothing. */
#pragma once

#include "model/course.h"

/* As printf, with every argument escaped. Text must be safe already. */
void html_print(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

void html_add_bar(GString *out, double part, double whole);
void html_add_badge(GString *out, const char *status);

/* A card of items; nothing if there are none. */
void html_add_list(GString *out, const char *heading, const GPtrArray *items);

/* Appends the members "searches", "boards" and "pairs" of a JSON object. */
void json_append_recordings(GString *out, const GPtrArray *recordings);

/* A card that plays the recordings of this author's code. The page needs these scripts. */
void html_add_player(GString *out, const char *heading, const GPtrArray *recordings,
                     const char *author);

extern const char *const REPLAY_SCRIPTS[];

/* `scripts` lists the files of web/ to run, NULL-ended; or is NULL. */
char *html_page(const char *title, const char *body, const char *const *scripts);

/* The page of `pathgrade play`. The scenarios are offered by their numbers, and the first is *
 * loaded. */
char *render_playground(const Course *course, const char *submission, const GPtrArray *scenarios,
                        const char *page_key, const char *named);

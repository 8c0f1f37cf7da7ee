/* Replays as JSON, for the pages. web/types.d.ts describes it; it is no public format. */
#ifndef REPORT_FILM_JSON_H
#define REPORT_FILM_JSON_H

#include "model/film.h"

/* Appends the members "boards" and "showings" of an object. The text holds no "<", so it can stand
 * in a script element. */
void json_append_showings(GString *out, const GPtrArray *showings);
void json_append_text(GString *out, const char *text);

#endif

/* Replays as JSON, for the pages. web/types.d.ts describes it; it is no public format. */
#pragma once

#include "kinds/search/replay.h"

/* Appends the members "searches", "boards" and "pairs" of an object. The text holds no "<", so it
 * can stand in a script element. */
void json_append_replays(GString *out, const GPtrArray *pairs);
void json_append_text(GString *out, const char *text);

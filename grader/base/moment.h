/* Dates and times, as Unix seconds. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { SECONDS_IN_A_DAY = 24 * 60 * 60 };

/* Sets the zone that "local" means below, which is at first the machine's. False for an unknown
 * name. */
bool moment_set_zone(const char *name);
const char *moment_zone_name(void);

/* In seconds east of UTC: the local zone's at that moment, and the one that a text ends in.
 * `offset` may be NULL. */
int moment_offset_at(gint64 moment);
bool moment_names_zone(const char *text, int *offset);

/* Reads "2026-04-26 23:59", with any of - / . in the date, and optional seconds, am or pm, and
 * zone. Without a zone it is local time. What is left out is the end of that day or minute. Dates
 * with the year last are refused: 04/05 is two different days. */
bool moment_parse(const char *text, gint64 *moment);

/* Local time, with its offset. */
char *moment_text(gint64 moment);

/* Reads Moodle's "Monday, 5 October 2026, 9:07 PM" or "October 5, 2026, 21:07", or Brightspace's
 * "Oct 5, 2026 907 PM", as local time; or whatever moment_parse reads. */
bool moment_parse_english(const char *text, gint64 *moment);

/* The same time on the clock, so many days later. */
gint64 moment_add_days(gint64 moment, int days);

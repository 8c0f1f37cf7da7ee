#include "base/moment.h"

#include "base/text.h"

#include <stdlib.h>

#define PATTERN                                                                                    \
    "^\\s*(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:[-T ]\\s*(\\d\\d?)[-:](\\d\\d)(?:[-:](\\d\\d)"    \
    "(?:[.,]\\d+)?)?\\s*([ap]m)?\\s*(Z|UTC|[-+]\\d\\d(?::?\\d\\d)?)?)?\\s*$"

enum { YEAR = 1, MONTH, DAY, HOUR, MINUTE, SECOND, HALF_DAY, ZONE };

static GTimeZone *chosen_zone;

static GTimeZone *own_zone(void) {
    return chosen_zone != NULL ? g_time_zone_ref(chosen_zone) : g_time_zone_new_local();
}

static GDateTime *on_the_clock(gint64 moment) {
    g_autoptr(GTimeZone) zone = own_zone();
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(moment);
    return time != NULL ? g_date_time_to_timezone(time, zone) : NULL;
}

bool moment_set_zone(const char *name) {
    GTimeZone *zone = g_time_zone_new_identifier(name);
    if (zone != NULL) {
        g_clear_pointer(&chosen_zone, g_time_zone_unref);
        chosen_zone = zone;
    }
    return zone != NULL;
}

const char *moment_zone_name(void) {
    g_autoptr(GTimeZone) zone = own_zone();
    return g_intern_string(g_time_zone_get_identifier(zone));
}

int moment_offset_at(gint64 moment) {
    g_autoptr(GDateTime) time = on_the_clock(moment);
    return time != NULL ? (int)(g_date_time_get_utc_offset(time) / G_TIME_SPAN_SECOND) : 0;
}

bool moment_names_zone(const char *text, int *offset) {
    g_auto(GStrv) match = text_match(PATTERN, text);
    bool names = match != NULL && match[ZONE][0] != '\0';
    g_autoptr(GTimeZone) zone = names ? g_time_zone_new_identifier(match[ZONE]) : NULL;

    if (offset != NULL) {
        *offset = zone != NULL ? g_time_zone_get_offset(zone, 0) : 0;
    }
    return names;
}

static int number(char **match, int index, int otherwise) {
    return match[index][0] != '\0' ? (int)strtol(match[index], NULL, 10) : otherwise;
}

bool moment_parse(const char *text, gint64 *moment) {
    g_auto(GStrv) match = text_match(PATTERN, text);
    if (match == NULL) {
        return false;
    }

    const char *half_day = match[HALF_DAY];
    const char *offset = match[ZONE];
    int hour = number(match, HOUR, 23);
    if (half_day[0] != '\0') {
        hour = hour % 12 + (g_ascii_tolower(half_day[0]) == 'p' ? 12 : 0);
    }

    const char *identifier = g_ascii_isalpha(offset[0]) ? "UTC" : offset;
    g_autoptr(GTimeZone) zone =
        offset[0] == '\0' ? own_zone() : g_time_zone_new_identifier(identifier);
    g_autoptr(GDateTime) time =
        zone == NULL ? NULL
                     : g_date_time_new(zone, number(match, YEAR, 0), number(match, MONTH, 0),
                                       number(match, DAY, 0), hour, number(match, MINUTE, 59),
                                       number(match, SECOND, 59));
    *moment = time != NULL ? g_date_time_to_unix(time) : 0;
    return *moment > 0;
}

char *moment_text(gint64 moment) {
    g_autoptr(GDateTime) time = on_the_clock(moment);
    return time != NULL ? g_date_time_format(time, "%Y-%m-%d %H:%M:%S %z") : g_strdup("");
}

bool moment_parse_english(const char *text, gint64 *moment) {
    static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    enum { DAY_BEFORE = 1, NAME, DAY_AFTER, ITS_YEAR, ITS_HOUR, ITS_MINUTE, ITS_HALF };
    g_auto(GStrv) parts =
        text_match("^(?:[a-z]+day,? )?(?:(\\d\\d?) )?([a-z]{3})[a-z]*\\.? (?:(\\d\\d?),? "
                   ")?(\\d{4}),? (\\d\\d?):?(\\d\\d)(?: |\\xe2\\x80\\xaf|\\xc2\\xa0)?([ap]m)?$",
                   text);
    if (parts == NULL) {
        return moment_parse(text, moment);
    }

    int month = 0;
    while (month < 12 && g_ascii_strncasecmp(&months[3L * month], parts[NAME], 3) != 0) {
        month++;
    }
    g_autofree char *plain =
        g_strdup_printf("%s-%d-%s%s %s:%s:00%s", parts[ITS_YEAR], month + 1, parts[DAY_BEFORE],
                        parts[DAY_AFTER], parts[ITS_HOUR], parts[ITS_MINUTE], parts[ITS_HALF]);
    return moment_parse(plain, moment);
}

gint64 moment_add_days(gint64 moment, int days) {
    g_autoptr(GDateTime) time = on_the_clock(moment);
    g_autoptr(GDateTime) later = time != NULL ? g_date_time_add_days(time, days) : NULL;
    return later != NULL ? g_date_time_to_unix(later) : moment + (gint64)days * SECONDS_IN_A_DAY;
}

/* An id is matched only with ids of its own system: Moodle's participant 1204 is not Canvas's user
 * 1204. Nor is Moodle's team 1204 its participant 1204, so there the name must agree too. */
#include "class/lms/match.h"

#include "base/each.h"
#include "base/error.h"
#include "base/moment.h"
#include "base/text.h"
#include "class/lateness.h"

#include <string.h>

#define USE_ROSTER "Say who it is with --roster"

typedef struct {
    const Gradebook *book;
    Layout layout;
    GHashTable *by_own_id; /* folded id to the GradebookLines that have it */
    GHashTable *by_other_id;
    GHashTable *by_group;
    bool has_teams; /* Some Moodle folder is a team's, and so they all are. */
    Matches *matches;
    GHashTable *by_name;
} Matcher;

static void gather(GPtrArray *lines, GHashTable *index, const char *id) {
    g_autofree char *folded = identity_folded(id);
    const GPtrArray *found = g_hash_table_lookup(index, folded);
    for (guint i = 0; found != NULL && i < found->len; i++) {
        array_add_once(lines, g_ptr_array_index(found, i));
    }
}

static G_GNUC_PRINTF(2, 3) void give_up(Matcher *matcher, const char *format, ...) {
    g_autofree char *why = TEXT_FROM_ARGUMENTS(format);
    texts_add(matcher->matches->remarks, "%s", why);
    matcher->matches->doubt = "the work that matched no line may be theirs";
}

static void add_claims(Matcher *matcher, Row *row, const GPtrArray *lines) {
    FOR_EACH (GradebookLine, line, lines) {
        array_add_once(g_hash_table_lookup(matcher->matches->claims, line), row);
    }
}

/* One student may have several lines, as in two sections. Two students may not share an id. */
static void claim(Matcher *matcher, Row *row, const GPtrArray *lines, const char *id) {
    const GradebookLine *first = lines->len > 0 ? g_ptr_array_index(lines, 0) : NULL;
    if (first == NULL) {
        give_up(matcher, "not in the gradebook: %s%s%s", row->student->label,
                id[0] != '\0' ? ", id " : "", id);
        return;
    }

    FOR_EACH (GradebookLine, line, lines) {
        if (!g_str_equal(line->id, first->id) || (line != first && line->id[0] == '\0')) {
            give_up(matcher, "not entered: %s could be %s or %s. " USE_ROSTER, row->student->label,
                    first->label, line->label);
            return;
        }
    }
    add_claims(matcher, row, lines);
}

/* A name as Moodle spells it in a download. Some versions escape the name for HTML first. */
static char *as_downloaded(const char *name, bool is_escaped) {
    g_autoptr(GString) kept = g_string_new(name);
    if (is_escaped) {
        g_string_replace(kept, "&", "&amp;", 0);
        g_string_replace(kept, "<", "&lt;", 0);
        g_string_replace(kept, ">", "&gt;", 0);
    }

    g_autoptr(GRegex) dropped =
        g_regex_new("[\\x00-\\x20\\x7f_`&<>\"'|:\\\\/]", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(dropped, kept->str, -1, 0, "", 0, NULL);
}

static GPtrArray *team_called(const Matcher *matcher, const Student *student) {
    GPtrArray *members = g_ptr_array_new();
    g_autofree char *name = as_downloaded(student->name, false);
    g_autofree char *key = g_strconcat("team ", name, NULL);
    gather(members, matcher->by_group, key);
    return members;
}

/* The participant with its number, if the name is theirs too. Blind marking hides the names. */
static GPtrArray *participant_of(const Matcher *matcher, const Student *student) {
    GPtrArray *lines = g_ptr_array_new();
    gather(lines, matcher->by_own_id, student->id);

    for (guint i = lines->len; i-- > 0;) {
        const GradebookLine *line = g_ptr_array_index(lines, i);
        const char *identifier =
            sheet_cell(line->row, MAX(sheet_column(matcher->book->header, "Identifier"), 0));
        g_autofree char *hidden_name = g_strconcat(student->name, student->id, NULL);
        if (!identity_same_letters(student->name, line->name) &&
            !identity_same_letters(hidden_name, identifier)) {
            g_ptr_array_remove_index(lines, i);
        }
    }
    return lines;
}

static void match_team(Matcher *matcher, Row *row) {
    const Student *student = row->student;
    g_autoptr(GPtrArray) members = team_called(matcher, student);
    if (members->len == 0) {
        give_up(matcher, "not entered: the sheet has no group called %s. " USE_ROSTER,
                student->label);
        return;
    }

    const GradebookLine *first = g_ptr_array_index(members, 0);
    FOR_EACH (GradebookLine, line, members) {
        if (!g_str_equal(line->group, first->group)) {
            give_up(matcher, "not entered: %s could be the group \"%s\" or \"%s\". " USE_ROSTER,
                    student->label, first->group, line->group);
            return;
        }
    }
    add_claims(matcher, row, members);
}

static void match_in_moodle(Matcher *matcher, Row *row) {
    const Student *student = row->student;
    g_autoptr(GPtrArray) numbered = g_ptr_array_new();
    g_autoptr(GPtrArray) named = participant_of(matcher, student);
    gather(numbered, matcher->by_own_id, student->id);

    if (student->id[0] == '\0') {
        give_up(matcher, "not entered: %s is shared by all who are in no group. " USE_ROSTER,
                student->label);
    } else if (matcher->has_teams && g_hash_table_size(matcher->by_group) == 0) {
        give_up(matcher,
                "not entered: %s seems to be a team, and the sheet has no column "
                "\"Group\". " USE_ROSTER,
                student->label);
    } else if (matcher->has_teams) {
        match_team(matcher, row);
    } else if (named->len == 0 && numbered->len > 0) {
        give_up(
            matcher,
            "not entered: %s has the number of %s, and another name. It may be a team. " USE_ROSTER,
            student->label, ((const GradebookLine *)g_ptr_array_index(numbered, 0))->label);
    } else {
        claim(matcher, row, named, student->id);
    }
}

static void match_in_canvas(Matcher *matcher, Row *row) {
    const Student *student = row->student;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    gather(lines, matcher->by_own_id, student->id);

    const GradebookLine *first = lines->len > 0 ? g_ptr_array_index(lines, 0) : NULL;
    if (first != NULL && identity_same_letters(student->name, first->name)) {
        claim(matcher, row, lines, student->id);
        return;
    }

    /* A group is downloaded under its own name, and the id of one member. */
    FOR_EACH (char, id, student->other_ids) {
        gather(lines, matcher->by_own_id, id);
    }
    /* Beyond the first other reading, the student may have chosen the numbers. */
    if (first == NULL && student->other_ids->len > 1) {
        g_ptr_array_set_size(lines, 0);
    }
    claim(matcher, row, lines, student->id);
    if (matcher->matches->doubt == NULL) {
        matcher->matches->doubt =
            "some work is under a group's name. Canvas gives one member's grade to the whole "
            "group, and so would a 0. List the groups' members with --roster";
    }
}

static void match_by_download(Matcher *matcher, Row *row) {
    const Student *student = row->student;
    Layout source = student->is_kept ? student->kept_from : matcher->layout;
    Layout layout = student->is_added ? LAYOUT_FOLDERS : source;
    if (layout == matcher->book->system && layout == LAYOUT_MOODLE) {
        match_in_moodle(matcher, row);
        return;
    }
    if (layout == matcher->book->system && layout == LAYOUT_CANVAS) {
        match_in_canvas(matcher, row);
        return;
    }

    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    if (layout == LAYOUT_FOLDERS) {
        gather(lines, matcher->by_own_id, student->name);
        gather(lines, matcher->by_other_id, student->name);
    } else if ((layout == LAYOUT_BLACKBOARD && matcher->book->system == layout) ||
               (layout == LAYOUT_CANVAS_PULL && matcher->book->system == LAYOUT_CANVAS)) {
        gather(lines, matcher->by_own_id, student->id);
    } else if (layout == LAYOUT_BLACKBOARD || layout == LAYOUT_GRADESCOPE) {
        gather(lines, matcher->by_other_id, student->id);
        gather(lines, matcher->by_other_id, student->email);
    }

    /* Brightspace's download has no id that its gradebook has. */
    if (lines->len == 0 &&
        (student->is_added || (layout == LAYOUT_BRIGHTSPACE && matcher->book->system == layout))) {
        gather(lines, matcher->by_name, student->name);
    }
    claim(matcher, row, lines, student->id);
}

static void match_listed(Matcher *matcher, Row *row, const SheetRow *entry) {
    for (int column = 1; column < (int)entry->cells->len; column++) {
        const char *id = sheet_cell(entry, column);
        g_autoptr(GPtrArray) lines = g_ptr_array_new();
        g_auto(GStrv) participant = text_match("^participant *(\\d+)$", id);

        gather(lines, matcher->by_own_id, participant != NULL ? participant[1] : id);
        gather(lines, matcher->by_other_id, id);
        if (id[0] != '\0') {
            claim(matcher, row, lines, id);
        }
    }
}

static const char *why_unused(guint submissions) {
    if (submissions == 1) {
        return "has no id beside it";
    }
    return submissions == 0 ? "is no submission" : "could be several submissions";
}

static void match_by_roster(Matcher *matcher, const Sheet *roster, const GPtrArray *rows,
                            GHashTable *listed) {
    g_autoptr(GHashTable) by_name = rows_by_name(rows);

    FOR_EACH (SheetRow, entry, roster->rows) {
        g_autoptr(GPtrArray) found = g_ptr_array_new();
        gather(found, by_name, sheet_cell(entry, 0));

        bool is_header = found->len == 0 && entry == g_ptr_array_index(roster->rows, 0);
        if (found->len == 1 && sheet_cell(entry, 1)[0] != '\0') {
            g_hash_table_add(listed, g_ptr_array_index(found, 0));
            match_listed(matcher, g_ptr_array_index(found, 0), entry);
        } else if (!is_header) {
            texts_add(matcher->matches->remarks, "%s:%d: \"%s\" %s, so the line was not used",
                      roster->name, entry->line, sheet_cell(entry, 0), why_unused(found->len));
        }
    }
}

static void index_line(Matcher *matcher, GradebookLine *line) {
    g_hash_table_insert(matcher->matches->claims, line, g_ptr_array_new());
    list_under(matcher->by_own_id, line->id, line);
    FOR_EACH (char, id, line->others) {
        list_under(matcher->by_other_id, id, line);
    }

    g_auto(GStrv) halves = text_match("^([^,]+), (.+)$", line->name);
    g_autofree char *turned =
        halves != NULL ? g_strconcat(halves[2], " ", halves[1], NULL) : g_strdup("");
    g_autofree char *first_name_first = identity_folded(turned);
    g_autofree char *as_it_is = identity_folded(line->name);
    list_under(matcher->by_name, first_name_first, line);
    list_under(matcher->by_name, as_it_is, line);

    /* The word in front keeps a team called "007" apart from one called "7". */
    for (int is_escaped = 0; is_escaped <= 1 && line->group[0] != '\0'; is_escaped++) {
        g_autofree char *name = as_downloaded(line->group, is_escaped);
        g_autofree char *key = g_strconcat("team ", name, NULL);
        g_autofree char *folded = identity_folded(key);
        list_under(matcher->by_group, folded, line);
    }
}

/* A sheet may have lost its column of groups. Then most names are not their numbers'. */
static bool any_is_a_team(const Matcher *matcher, const GPtrArray *rows) {
    int lead_of_students = 0;

    FOR_EACH (Row, row, rows) {
        const Student *student = row->student;
        g_autoptr(GPtrArray) members = team_called(matcher, student);
        g_autoptr(GPtrArray) named = participant_of(matcher, student);
        g_autoptr(GPtrArray) numbered = g_ptr_array_new();
        gather(numbered, matcher->by_own_id, student->id);

        bool is_alone = members->len == 1 && g_ptr_array_find(named, members->pdata[0], NULL);
        if (!student->is_added && (student->id[0] == '\0' || (members->len > 0 && !is_alone))) {
            return true;
        }
        lead_of_students += named->len > 0 ? 1 : -(numbered->len > 0);
    }
    return lead_of_students < 0;
}

static void add_person(Row *row, const GradebookLine *line) {
    g_autofree char *key = identity_folded(line->person);
    FOR_EACH (Person, known, row->people) {
        if (g_str_equal(known->key, key)) {
            return;
        }
    }

    Person *person = people_add(row->people, key, line->name);
    texts_add(person->ids, "%s", line->id);
    texts_add_all(person->ids, line->others);
    g_ptr_array_add(person->ids, identity_folded(line->name));
}

Matches *gradebook_match(const GradebookRequest *request, const Class *class,
                         const GPtrArray *rows) {
    Matches *matches = g_new(Matches, 1);
    *matches = (Matches){
        .claims = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .remarks = texts_new()};

    g_autoptr(GHashTable) by_own_id = lists_by_text();
    g_autoptr(GHashTable) by_other_id = lists_by_text();
    g_autoptr(GHashTable) by_group = lists_by_text();
    g_autoptr(GHashTable) by_name = lists_by_text();
    Matcher matcher = {request->gradebook, class->layout, by_own_id, by_other_id,
                       by_group,           false,         matches,   by_name};
    FOR_EACH (GradebookLine, line, matcher.book->lines) {
        index_line(&matcher, line);
    }
    matcher.has_teams = class->layout == LAYOUT_MOODLE && any_is_a_team(&matcher, rows);

    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    if (request->roster != NULL) {
        match_by_roster(&matcher, request->roster, rows, listed);
    }
    FOR_EACH (Row, row, rows) {
        if (!g_hash_table_contains(listed, row)) {
            match_by_download(&matcher, row);
        }
    }

    FOR_EACH (GradebookLine, line, matcher.book->lines) {
        const GPtrArray *claimants = g_hash_table_lookup(matches->claims, line);
        if (claimants->len == 1) {
            add_person(g_ptr_array_index(claimants, 0), line);
        }
    }
    return matches;
}

void matches_free(Matches *matches) {
    g_hash_table_unref(matches->claims);
    g_ptr_array_unref(matches->remarks);
    g_free(matches);
}

bool matches_show_no_work(const Matches *matches, const Gradebook *book,
                          const GradebookLine *line) {
    const char *grade = sheet_cell(line->row, book->column);
    return matches->doubt == NULL && !gradebook_shows_work(line) &&
           grade[strspn(grade, "0.,")] == '\0';
}

/* Raises `latest` to the time in a cell, which may be blank. */
static bool read_time(const Gradebook *book, const GradebookLine *line, const char *text,
                      gint64 *latest, GError **error) {
    gint64 time = 0;
    bool read = text[strspn(text, "'-")] == '\0' || moment_parse_english(text, &time);

    *latest = MAX(*latest, time);
    return read || fail_input(error,
                              "%s:%d: \"%.60s\" is no time that can be read for sure, so lateness "
                              "is not known. Use the worksheet as Moodle wrote it, in English",
                              book->sheet->name, line->row->line, text);
}

/* One who has sent nothing has no row, and may have an extension all the same. */
static void extend_by_overrides(GradebookLine *line, const GPtrArray *overrides, gint64 due) {
    FOR_EACH (Override, override, overrides) {
        g_autofree char *name = identity_folded(override->student);
        if (g_str_equal(name, line->id) || texts_hold(line->others, name) ||
            identity_same_letters(name, line->name)) {
            line->due = override->never_late ? NEVER_DUE
                                             : MAX(line->due, lateness_due_for(override, due, 0));
        }
    }
}

bool matches_set_times(const Matches *matches, const Gradebook *book, const GPtrArray *overrides,
                       gint64 due, GError **error) {
    FOR_EACH (GradebookLine, line, book->lines) {
        const GPtrArray *claimants = g_hash_table_lookup(matches->claims, line);
        Row *row = claimants->len == 1 ? g_ptr_array_index(claimants, 0) : NULL;
        g_auto(GStrv) extension = text_match(
            "extension granted until:? *(.*?[0-9]:[0-9]{2}(?: ?[ap]m)?|.*)", line->status);
        GError **if_it_matters = due != 0 ? error : NULL;

        bool read =
            read_time(book, line, sheet_cell(line->row, sheet_column(book->header, "Due date")),
                      &line->due, if_it_matters) &&
            read_time(book, line, extension != NULL ? extension[1] : "", &line->due,
                      if_it_matters) &&
            (row == NULL ||
             read_time(book, line, line->submitted, &row->lateness.submitted, if_it_matters));
        if (!read && due != 0) {
            return false;
        }
        if (row == NULL) {
            extend_by_overrides(line, overrides, due);
            continue;
        }

        row->lateness.granted = MAX(row->lateness.granted, line->due);
        bool is_accepted = row->override != NULL && (row->override->confirmation[0] != '\0' ||
                                                     row->override->submitted != 0);
        if (g_ascii_strncasecmp(line->status, "draft", strlen("draft")) == 0 && !is_accepted &&
            row->holds->len == 0) {
            texts_add(row->holds, "Moodle has it as a draft, which was never submitted. To let it "
                                  "count, give \"confirm: yes\" in their override");
        }
    }
    return true;
}

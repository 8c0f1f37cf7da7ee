/* The stored form takes its keys from the JSON report, so most of this is a change of spelling. */
#include "class/upgrade.h"

#include "base/fields.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "kinds/maps.h"
#include "model/lessons.h"

#include <string.h>
#include <unistd.h>

static void spell_as_number(json_t *object, const char *key, const char *const *names, int count) {
    int number = 0;
    while (number < count && g_strcmp0(names[number], json_text_at(object, key)) != 0) {
        number++;
    }
    json_object_set_new(object, key, json_integer(number));
}

/* A message is the headline, a colon, and the notes. */
static const char *notes_in(const char *message, const char *headline) {
    if (message == NULL) {
        return NULL;
    }
    const char *colon =
        strstr(message + (g_str_has_prefix(message, headline) ? strlen(headline) : 0), ": ");
    return colon != NULL ? colon + strlen(": ") : NULL;
}

/* Leaves the finding to serve as its own example too. */
static void upgrade_finding(json_t *finding, const Course *course, size_t ordinal) {
    static const char *const fact_keys[] = {"visits", "path", "wrong_step", "legal_visits",
                                            "operations"};
    const char *id = json_text_at(finding, "id");
    const char *headline = lesson_for(course, id != NULL ? id : "")->headline;

    spell_as_number(finding, "criterion", CRITERION_NAMES, CRITERION_COUNT);
    json_object_set_new(finding, "ordinal", json_integer((json_int_t)ordinal));
    json_object_set_new(finding, "detail",
                        json_string(notes_in(json_text_at(finding, "message"), headline)));
    json_object_set(finding, "drawing", json_object_get(finding, "counterexample"));

    json_auto_t *facts = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(fact_keys); i++) {
        json_object_set(facts, fact_keys[i], json_object_get(finding, fact_keys[i]));
    }
    if (json_object_size(facts) > 0) {
        json_object_set(finding, "facts", facts);
        json_object_set_new(finding, "effort", json_integer(1));
    }
}

static void upgrade_exercise(json_t *exercise, const Course *course) {
    spell_as_number(exercise, "status", STATUS_NAMES, STATUS_ERROR);
    json_object_set_new(
        exercise, "is_itemised",
        json_boolean(json_object_get(json_array_get(json_object_get(exercise, "findings"), 0),
                                     "points_lost") != NULL));

    const char *name = NULL;
    json_t *points = NULL;
    json_object_foreach (json_object_get(exercise, "criteria"), name, points) {
        json_object_set_new(points, "graded", json_true());
        if (json_is_null(json_object_get(points, "score"))) {
            json_object_set_new(points, "score", json_integer(SCORE_UNKNOWN));
        }
    }

    size_t ordinal = 0;
    FOR_EACH_JSON (finding, json_object_get(exercise, "findings")) {
        upgrade_finding(finding, course, ordinal++);
    }
}

static void upgrade_quiz(json_t *quiz, const json_t *mark, const Course *course) {
    json_t *answers = json_object_get(quiz, "questions");
    bool is_included = json_array_size(answers) > 0;
    bool is_marked = is_included && course->has_key;

    /* An answer is stored without the spaces between its letters. */
    FOR_EACH_JSON (answer, answers) {
        g_autoptr(GString) letters = g_string_new(json_text_at(answer, "answer"));
        g_string_replace(letters, " ", "", 0);
        json_object_set_new(answer, "answer", json_string(letters->str));
    }

    json_object_update_new(quiz, json_pack("{s:O*, s:b, s:b, s:b, s:b, s:i, s:s*}", "answers",
                                           answers, "included", is_included, "marked", is_marked,
                                           "revealed", is_marked && course->reveal_answers,
                                           "has_file", json_text_at(mark, "quiz_problem") != NULL,
                                           "worth", is_included ? course->quiz_points : 0,
                                           "student", json_text_at(mark, "quiz_student")));
}

/* Format 1 lists its marks in the order of the presets, which begin the course's known exercises.
 */
static const json_t *mark_of(const json_t *mark, const Exercise *exercise) {
    const json_t *exercises = json_object_get(mark, "exercises");
    guint place = 0;
    g_ptr_array_find(exercise->course->known, exercise, &place);
    return json_is_array(exercises) ? json_array_get(exercises, place)
                                    : json_object_get(exercises, exercise->name);
}

/* A report names no hidden scenario. The mark names all that failed. */
static void add_hidden_failures(ExerciseResult *graded, const json_t *mark) {
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < graded->scenarios->len; i++) {
        g_hash_table_add(listed, (char *)g_array_index(graded->scenarios, ScenarioResult, i).name);
    }

    FOR_EACH_JSON (failed, json_object_get(mark_of(mark, graded->exercise), "failed")) {
        ScenarioResult scenario = {.name = g_intern_string(json_string_value(failed)),
                                   .hidden = true};
        if (scenario.name != NULL && !g_hash_table_contains(listed, scenario.name)) {
            g_array_append_val(graded->withheld, scenario);
        }
    }
}

static GBytes *read_item(const char *folder, const char *key, const char *name) {
    g_autofree char *path = g_build_filename(folder, key, name, NULL);
    return file_read(path, G_MAXINT, LINKS_REFUSED, NULL);
}

/* They were kept nowhere but in the page. */
static json_t *replays_in(GBytes *page) {
    const char *text = page != NULL ? g_bytes_get_data(page, NULL) : "";
    const char *element = strstr(text, "<script type=application/json id=");
    const char *opening = element != NULL ? strchr(element, '{') : NULL;
    return opening != NULL ? json_loads(opening, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
}

/* Format 1 names the search, has the finding only in the title, and lacks two parts of a run. */
static const char *upgrade_pair(json_t *pair, const json_t *searches) {
    const json_t *search = json_object_get(pair, "search");
    if (!json_is_string(search)) {
        return json_text_at(json_array_get(searches, (size_t)json_integer_value(search)), "name");
    }

    const char *title = json_text_at(pair, "title");
    g_auto(GStrv) id = text_match("^(\\S+) \\(", title != NULL ? title : "");
    json_object_set_new(pair, "finding", json_string(id != NULL ? id[1] : ""));

    json_auto_t *lacking = json_pack("{s:[], s:i, s:s}", "remarks", "dueNode", -1, "output", "");
    json_object_update_missing(json_object_get(pair, "own"), lacking);
    json_object_update_missing(json_object_get(pair, "reference"), lacking);
    return json_string_value(search);
}

static void add_replay(Result *result, json_t *pair, const json_t *set) {
    const char *name = upgrade_pair(pair, json_object_get(set, "searches"));
    const Exercise *search = name != NULL ? exercises_find(result->course->known, name) : NULL;
    ExerciseResult *graded = result_find_exercise(result, search);
    const json_t *board = json_array_get(
        json_object_get(set, "boards"), (size_t)json_integer_value(json_object_get(pair, "board")));
    if (graded == NULL || maps_of(search) == NULL || board == NULL) {
        return;
    }

    json_object_del(pair, "search");
    json_object_del(pair, "board");
    *recordings_add(graded->replays) =
        (Recording){.finding = g_intern_string(json_text_at(pair, "finding")),
                    .search = maps_of(search)->exercise_json(search),
                    .board = json_dumps(board, JSON_COMPACT | JSON_REAL_PRECISION(12)),
                    .runs = json_dumps(pair, JSON_COMPACT | JSON_REAL_PRECISION(12)),
                    .has_own_run = json_is_object(json_object_get(pair, "own")),
                    .has_reference_run = json_is_object(json_object_get(pair, "reference"))};
}

static void add_details(Result *result, const char *folder, const char *key) {
    FOR_EACH (ExerciseResult, graded, result->exercises) {
        g_autofree char *name = g_build_filename("files", graded->file, NULL);
        g_autoptr(GBytes) source = graded->file != NULL ? read_item(folder, key, name) : NULL;
        if (source != NULL) {
            graded->source =
                text_safe(g_bytes_get_data(source, NULL), (gssize)g_bytes_get_size(source));
        }
    }

    g_autoptr(GBytes) page = read_item(folder, key, "report.html");
    json_auto_t *set = replays_in(page);
    const json_t *pairs =
        json_object_get(set, json_object_get(set, "pairs") != NULL ? "pairs" : "showings");
    FOR_EACH_JSON (pair, pairs) {
        add_replay(result, pair, set);
    }
}

static char *old_path(const char *folder, const char *part, const char *key) {
    return g_build_filename(folder, ".pathgrade", part, key, NULL);
}

Result *upgrade_result(const char *folder, const Course *course, const char *key,
                       ResultDepth depth) {
    g_autofree char *mark_path = old_path(folder, "marks", key);
    g_autofree char *report_path = g_build_filename(folder, key, "report.json", NULL);
    json_auto_t *mark = json_load_file(mark_path, 0, NULL);
    json_auto_t *report = mark != NULL ? json_load_file(report_path, 0, NULL) : NULL;
    if (!json_is_object(report)) {
        return NULL;
    }

    json_auto_t *details = json_object();
    FOR_EACH_JSON (exercise, json_object_get(report, "exercises")) {
        upgrade_exercise(exercise, course);
        json_object_set_new(details, json_text_at(exercise, "name"),
                            json_pack("{s:O*}", "examples", json_object_get(exercise, "findings")));
    }
    upgrade_quiz(json_object_get(report, "quiz"), mark, course);

    json_t *environment = json_object_get(report, "environment");
    json_object_update(environment, json_object_get(environment, "confinement"));
    json_object_set_new(report, "format", json_integer(RESULT_FORMAT));

    Result *result = result_from_json(course, report, depth == RESULT_WHOLE ? details : NULL);
    if (result == NULL) {
        return NULL;
    }

    FOR_EACH (ExerciseResult, graded, result->exercises) {
        add_hidden_failures(graded, mark);
    }
    if (depth == RESULT_WHOLE) {
        add_details(result, folder, key);
    }
    return result;
}

void upgrade_forget(const char *folder, const char *key) {
    g_autofree char *mark = old_path(folder, "marks", key);
    g_autofree char *evidence = old_path(folder, "evidence", key);
    unlink(mark);
    unlink(evidence);
}

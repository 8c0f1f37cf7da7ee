#include "class/mark_file.h"

#include "base/json.h"
#include "kinds/presets.h"

#define MARK_SHAPE "{s:s, s:i, s:i, s:b, s:i, s:s, s:o}"
#define EXERCISE_SHAPE "{s:i, s:i, s:b, s:o, s:o}"

json_t *mark_json(const Mark *mark) {
    json_t *exercises = json_object();
    FOR_EACH (ExerciseMark, part, mark->exercises) {
        json_t *losses = json_array();
        for (int i = 0; i < ints_count(part->losses); i++) {
            json_array_append_new(losses, json_integer(ints_at(part->losses, i)));
        }

        json_t *object = json_pack(EXERCISE_SHAPE, "status", part->status, "score", part->score,
                                   "was_run", part->was_run, "failed", json_texts(part->failed),
                                   "findings", json_texts(part->findings));
        json_object_set_new(object, "losses", losses);
        json_object_set_new(exercises, part->name, object);
    }

    json_t *whole =
        json_pack(MARK_SHAPE, "fingerprint", mark->fingerprint, "score", mark->score, "max_score",
                  mark->max_score, "provisional", mark->provisional, "quiz_score", mark->quiz_score,
                  "answers", mark->answers, "exercises", exercises);
    json_object_set_new(whole, "quiz_student", json_safe_text(mark->quiz_student));
    json_object_set_new(whole, "quiz_problem", json_safe_text(mark->quiz_problem));
    return whole;
}

static void read_names(const json_t *list, GPtrArray *names) {
    for (size_t i = 0; json_is_string(json_array_get(list, i)); i++) {
        g_ptr_array_add(names, (char *)g_intern_string(json_string_value(json_array_get(list, i))));
    }
}

static bool read_exercise(json_t *object, ExerciseMark *part) {
    int status = 0;
    int was_run = 0;
    json_t *failed = NULL;
    json_t *findings = NULL;

    if (json_unpack(object, EXERCISE_SHAPE, "status", &status, "score", &part->score, "was_run",
                    &was_run, "failed", &failed, "findings", &findings) != 0) {
        return false;
    }

    part->status = (Status)status;
    part->was_run = was_run;
    read_names(failed, part->failed);
    read_names(findings, part->findings);

    json_t *losses = json_object_get(object, "losses");
    for (size_t i = 0; i < json_array_size(losses); i++) {
        ints_add(part->losses, (int)json_integer_value(json_array_get(losses, i)));
    }
    return status >= 0 && status <= STATUS_ERROR;
}

/* Format 1 has a list, in the order of the presets. */
static json_t *by_name(json_t *exercises) {
    if (json_is_object(exercises)) {
        return json_incref(exercises);
    }

    json_t *named = json_object();
    g_autoptr(GPtrArray) presets = presets_new();
    for (guint i = 0; i < presets->len; i++) {
        const Exercise *preset = g_ptr_array_index(presets, i);
        json_t *part = json_array_get(exercises, i);
        json_object_set(named, preset->name, part != NULL ? part : json_null());
    }
    return named;
}

Mark *mark_from_json(json_t *whole) {
    g_autoptr(Mark) mark = mark_new();
    const char *fingerprint = NULL;
    const char *answers = NULL;
    int provisional = 0;
    json_t *exercises = NULL;
    bool read =
        json_unpack(whole, MARK_SHAPE, "fingerprint", &fingerprint, "score", &mark->score,
                    "max_score", &mark->max_score, "provisional", &provisional, "quiz_score",
                    &mark->quiz_score, "answers", &answers, "exercises", &exercises) == 0;

    json_auto_t *named = by_name(exercises);
    const char *name = NULL;
    json_t *part = NULL;
    json_object_foreach (named, name, part) {
        read = read && read_exercise(part, mark_add_exercise(mark, name));
    }
    mark->fingerprint = g_strdup(fingerprint);
    mark->answers = g_strdup(answers);
    mark->quiz_problem = g_strdup(json_string_value(json_object_get(whole, "quiz_problem")));
    mark->quiz_student = g_strdup(json_string_value(json_object_get(whole, "quiz_student")));
    mark->provisional = provisional;
    return read ? g_steal_pointer(&mark) : NULL;
}

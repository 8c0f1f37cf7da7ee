#include "report/mark_file.h"

#include "base/each.h"

#define MARK_SHAPE "{s:s, s:i, s:i, s:b, s:i, s:s, s:o}"
#define EXERCISE_SHAPE "{s:i, s:i, s:b, s:o, s:o}"

json_t *texts_json(const GPtrArray *texts) {
    json_t *list = json_array();
    FOR_EACH (char, text, texts) {
        json_array_append_new(list, json_string(text));
    }
    return list;
}

json_t *mark_json(const Mark *mark) {
    json_t *exercises = json_array();
    for (const ExerciseMark *part = mark->exercises; part < mark->exercises + EXERCISE_COUNT;
         part++) {
        json_array_append_new(exercises, json_pack(EXERCISE_SHAPE, "status", part->status, "score",
                                                   part->score, "was_run", part->was_run, "failed",
                                                   texts_json(part->failed), "findings",
                                                   texts_json(part->findings)));
    }
    return json_pack(MARK_SHAPE, "fingerprint", mark->fingerprint, "score", mark->score,
                     "max_score", mark->max_score, "provisional", mark->provisional, "quiz_score",
                     mark->quiz_score, "answers", mark->answers, "exercises", exercises);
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
    return status >= 0 && status <= STATUS_ERROR;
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
    for (size_t id = 0; read && id < EXERCISE_COUNT; id++) {
        read = read_exercise(json_array_get(exercises, id), &mark->exercises[id]);
    }
    mark->fingerprint = g_strdup(fingerprint);
    mark->answers = g_strdup(answers);
    mark->provisional = provisional;
    return read ? g_steal_pointer(&mark) : NULL;
}

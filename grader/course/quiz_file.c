#include "course/quiz_file.h"

#include "base/each.h"
#include "base/text.h"
#include "base/yaml_values.h"
#include "kinds/maps.h"
#include "submission/answers_file.h"

enum { QUIZ_FORMAT = 2 };

static bool read_options(Question *question, const Yaml *map, GError **error) {
    static const char *const letters[] = {"A", "B", "C", "D", "E", "F", "G", "H", NULL};
    if (map == NULL || !yaml_check_keys(map, "options", letters, error)) {
        return false;
    }

    for (int i = 0; i < MAX(map->count, 2); i++) {
        if (!yaml_line(yaml_need(map, letters[i], error), "an option", &question->options[i],
                       error)) {
            return false;
        }
        question->option_count++;
    }
    return true;
}

static bool read_id(const Course *course, Question *question, const Yaml *item, GError **error) {
    const Yaml *node = yaml_get(item, "id");
    question->id =
        node != NULL ? g_strdup(node->text) : g_strdup_printf("%u", course->questions->len);

    g_auto(GStrv) is_sound =
        text_match("^(?!(student|format)$)[a-z0-9][\\w-]{0,39}$", question->id);
    if (is_sound == NULL) {
        return yaml_fail(
            node, error,
            "an id is up to 40 letters, digits and hyphens, and not \"student\" or \"format\"");
    }

    FOR_EACH (Question, other, course->questions) {
        if (other != question && text_same_name(other->id, question->id)) {
            return yaml_fail(
                item, error,
                "two questions have the id \"%s\". Without an id, a question has its number",
                question->id);
        }
    }
    return true;
}

static bool read_search(const Course *course, Question *question, const Yaml *node,
                        GError **error) {
    question->search = node != NULL ? exercises_find(course->known, node->text) : NULL;
    bool has_order = question->search != NULL && maps_of(question->search) != NULL &&
                     question->search->rule.ordering != ORDERING_ANY;

    return has_order ||
           (node != NULL &&
            yaml_fail(node, error, "\"%.40s\" is no search with a rule of order", node->text));
}

static bool read_text(Question *question, const Yaml *item, GError **error) {
    if (question->type == ASK_TRACE && yaml_get(item, "question") == NULL) {
        question->text =
            g_strdup_printf("Give a legal order of visits for %s.", question->search->title);
        return true;
    }

    const Yaml *node = yaml_need(item, "question", error);
    const char *text = NULL;
    if (node == NULL || !yaml_prose(node, "a question", &text, error)) {
        return false;
    }
    question->text = g_strstrip(text_safe(text, -1));
    return true;
}

static bool read_question(Course *course, const Yaml *item, int seed, GError **error) {
    static const char *const keys[][8] = {
        [ASK_CHOICE] = {"question", "options", "id", "type", "points", "void"},
        [ASK_SEVERAL] = {"question", "options", "id", "type", "points", "void"},
        [ASK_NUMBER] = {"question", "within", "id", "type", "points", "void"},
        [ASK_TRACE] = {"question", "search", "id", "type", "points", "void"}};

    int type = ASK_CHOICE;
    if (!yaml_choice(yaml_get(item, "type"), "type", QUESTION_TYPE_NAMES, &type, error) ||
        !yaml_check_keys(item, "a question", keys[type], error)) {
        return false;
    }

    Question *question = course_add_question(course);
    *question =
        (Question){.type = (QuestionType)type, .points = 1, .seed = type == ASK_TRACE ? seed : 0};
    bool has_options = type == ASK_CHOICE || type == ASK_SEVERAL;
    return read_id(course, question, item, error) &&
           yaml_int(yaml_get(item, "points"), "points", 1, MOST_POINTS, &question->points, error) &&
           yaml_flag(yaml_get(item, "void"), "void", &question->is_void, error) &&
           yaml_amount(yaml_get(item, "within"), "within", &question->within, error) &&
           (type != ASK_TRACE ||
            read_search(course, question, yaml_need(item, "search", error), error)) &&
           read_text(question, item, error) &&
           (!has_options || read_options(question, yaml_need(item, "options", error), error));
}

/* Once a question states its points, they are points, and no longer shares. */
static bool check_points(const Course *course, const Yaml *list, GError **error) {
    bool any_stated = false;
    FOR_EACH_YAML (item, list) {
        any_stated |= yaml_get(item, "points") != NULL;
    }

    int total = 0;
    FOR_EACH (Question, question, course->questions) {
        total += question->points;
    }
    return !any_stated || total == course->quiz_points ||
           yaml_fail(list, error,
                     "the questions' points add up to %d, and course.yaml gives the quiz %d. A "
                     "question has 1 unless it says otherwise",
                     total, course->quiz_points);
}

bool course_read_quiz(Course *course, const Yaml *root, GError **error) {
    static const char *const keys[] = {"questions", "format", "seed", NULL};
    int format = 1;
    if (!yaml_int(yaml_get(root, "format"), "format", 1, G_MAXINT, &format, error)) {
        return false;
    }
    if (format > QUIZ_FORMAT) {
        return yaml_fail(yaml_get(root, "format"), error,
                         "this quiz has format %d, which needs a newer pathgrade", format);
    }

    const Yaml *list = NULL;
    int seed = 0;
    if (!yaml_check_keys(root, "the quiz", keys, error) ||
        !yaml_int(yaml_get(root, "seed"), "seed", 0, G_MAXINT, &seed, error) ||
        (list = yaml_need(root, "questions", error)) == NULL) {
        return false;
    }
    if (list->kind != YAML_LIST || list->count == 0 || list->count > QUIZ_MOST_QUESTIONS) {
        return yaml_fail(list, error, "questions must list 1 to %d questions", QUIZ_MOST_QUESTIONS);
    }

    FOR_EACH_YAML (item, list) {
        if (!read_question(course, item, seed, error)) {
            return false;
        }
    }
    return check_points(course, list, error);
}

bool course_read_key(Course *course, const char *path, GBytes *source, GError **error) {
    g_autoptr(GPtrArray) problems = texts_new();
    g_autoptr(Answers) key = answers_parse_key(path, source, course->questions, problems);
    if (problems->len > 0) {
        return fail_input(error, "%s", (const char *)g_ptr_array_index(problems, 0));
    }

    for (guint i = 0; i < course->questions->len; i++) {
        Question *question = g_ptr_array_index(course->questions, i);
        const char *answer = g_ptr_array_index(key->given, i);
        if (question->type == ASK_TRACE) {
            continue;
        }
        if (answer[0] == '\0' && !question->is_void) {
            return fail_input(error, "%s:1: the key has no answer to question %s", path,
                              question->id);
        }
        question->key = g_strdup(answer);
    }
    return true;
}

bool course_read_reasons(Course *course, const Yaml *root, GError **error) {
    if (root->kind != YAML_MAP) {
        return yaml_is_blank(root) || yaml_fail(root, error, "write each reason as \"1: because\"");
    }

    FOR_EACH_YAML (key, root) {
        int index = questions_find(course->questions, key->text);
        if (index < 0) {
            return yaml_fail(key, error, "the quiz has no question \"%.40s\"", key->text);
        }

        Question *question = g_ptr_array_index(course->questions, index);
        g_clear_pointer(&question->reason, g_free);
        if (!yaml_line(key->value, "a reason", &question->reason, error)) {
            return false;
        }
    }
    return true;
}

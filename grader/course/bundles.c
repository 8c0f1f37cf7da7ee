#include "course/bundles.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "base/tree.h"
#include "base/version.h"
#include "course/course_folder.h"
#include "course/handout.h"
#include "course/template.h"

#include <string.h>

/* Tango's own image is too old to build us. Its driver needs only these users and folders. */
static const char TANGO_PARTS[] =
    "COPY --from=autograding_image /usr/bin/autodriver /usr/bin/autodriver\n"
    "RUN apt-get install -y -qq --no-install-recommends sudo && chmod u+s /usr/bin/autodriver \\\n"
    "    && useradd -m autolab && useradd -m autograde \\\n"
    "    && install -d -o autolab -g autolab /home/output\n"
    "WORKDIR /home";

static char **values_for(const char *assignment) {
    return template_value(NULL, "ASSIGNMENT", g_shell_quote(assignment != NULL ? assignment : ""));
}

static char **values_of_course(const Course *course) {
    return values_for(course->assignment != NULL ? course->assignment->name : NULL);
}

static bool add_course(GTree *tree, const char *prefix, const Course *course, GError **error) {
    if (!course->has_key && course->questions->len > 0) {
        return fail_input(error, "this course has no quiz key, so the scores would be provisional. "
                                 "Use the staff's copy");
    }
    return handout_check_self_contained(course, error) &&
           tree_add_course(tree, prefix, course->folder, error);
}

static bool add_source(GTree *tree, const char *prefix, GError **error) {
    static const char *const source[] = {"Makefile",          "grader",          "reference",
                                         "exercises/include", "exercises/tests", NULL};
    g_autofree char *home = course_installed();
    g_autofree char *rules = g_build_filename(prefix, "grader/build.mk", NULL);
    if (home != NULL && !tree_add_parts(tree, prefix, home, source, error)) {
        return false;
    }

    return tree_holds(tree, rules) ||
           fail_system(error, "pathgrade's source was not found beside the program. Install "
                              "pathgrade-staff, or use a checkout");
}

/* These hosts grade without a network, in an image that the instructor builds. */
static bool add_image(GTree *tree, const char *more, GError **error) {
    g_auto(GStrv) values = template_value(NULL, "MORE", g_strdup(more));
    template_add(tree, "image/Dockerfile", "host.Dockerfile", values);
    return add_source(tree, "image/pathgrade", error);
}

GTree *bundle_for_gradescope(const Course *course, GError **error) {
    g_autoptr(GTree) tree = tree_new();
    if (!add_course(tree, "course", course, error) || !add_source(tree, "pathgrade", error)) {
        return NULL;
    }

    g_auto(GStrv) values = values_of_course(course);
    template_add(tree, "setup.sh", "gradescope-setup.sh", NULL);
    template_add(tree, "run_autograder", "gradescope-run.sh", values);
    return g_steal_pointer(&tree);
}

static char *list_problems(const Course *course) {
    GString *problems = g_string_new(NULL);

    FOR_EACH (Exercise, exercise, course->exercises) {
        g_string_append_printf(problems, "%s %d\n", exercise->name, exercise_points(exercise));
    }
    if (course->questions->len > 0) {
        g_string_append_printf(problems, QUIZ_NAME " %d\n", course->quiz_points);
    }
    return g_string_free(problems, FALSE);
}

GTree *bundle_for_autolab(const Course *course, GError **error) {
    g_autoptr(GTree) tree = tree_new();
    g_autoptr(GTree) inside = tree_new();
    if (!add_course(inside, "pathgrade-lab/course", course, error) ||
        !add_image(tree, TANGO_PARTS, error)) {
        return NULL;
    }

    g_auto(GStrv) values = values_of_course(course);
    tree_add_text(tree, "problems.txt", list_problems(course));
    template_add(inside, "pathgrade-lab/run.sh", "autolab-run.sh", values);
    template_add(tree, "autograde-Makefile", "autolab.mk", NULL);

    GBytes *tar = tree_pack(inside, "autograde.tar", error);
    if (tar == NULL) {
        return NULL;
    }
    tree_add(tree, "autograde.tar", tar);
    return g_steal_pointer(&tree);
}

static char *question_info(const Course *course) {
    enum { TIMEOUT_SECONDS = 300 };
    g_autofree char *uuid = g_uuid_string_random();
    json_t *options =
        json_pack("{s:s, s:s, s:i}", "image", "YOUR-ACCOUNT/pathgrade:" PATHGRADE_VERSION,
                  "entrypoint", "/grade/tests/run.sh", "timeout", TIMEOUT_SECONDS);

    return json_document(json_pack("{s:s, s:o, s:s, s:s, s:b, s:s, s:o}", "uuid", uuid, "title",
                                   json_safe_text(course->title), "topic", "Search", "type", "v3",
                                   "singleVariant", true, "gradingMethod", "External",
                                   "externalGradingOptions", options),
                         10);
}

/* The form has no folders. A pattern asks for no file by name. */
static char *files_to_upload(const Course *course) {
    g_autoptr(GPtrArray) files = texts_new();
    FOR_EACH (Exercise, exercise, course->exercises) {
        char *const alone[] = {(char *)exercise->file, NULL};
        for (char *const *path = exercise->files != NULL ? exercise->files : alone; *path != NULL;
             path++) {
            if (strpbrk(*path, "*?") == NULL && !texts_hold(files, path_name(*path))) {
                texts_add(files, "%s", path_name(*path));
            }
        }
    }
    if (course->questions->len > 0) {
        texts_add(files, "answers.yaml");
    }
    return text_joined(files, ",");
}

GTree *bundle_for_prairielearn(const Course *course, GError **error) {
    g_autoptr(GTree) tree = tree_new();
    if (!add_course(tree, "question/tests/course", course, error) || !add_image(tree, "", error)) {
        return NULL;
    }

    g_auto(GStrv) values =
        template_value(values_of_course(course), "FILES", files_to_upload(course));
    tree_add_text(tree, "question/info.json", question_info(course));
    template_add(tree, "question/question.html", "prairielearn.html", values);
    template_add(tree, "question/tests/run.sh", "prairielearn-run.sh", values);
    return g_steal_pointer(&tree);
}

GTree *bundle_for_classroom50(GTree *handout, const char *assignment) {
    GTree *tree = tree_new();
    FOR_EACH_FILE (file, handout) {
        g_autofree char *path = NULL;
        if (g_str_has_prefix(file.path, ".ci/")) {
            path = g_build_filename("install", file.path + strlen(".ci/"), NULL);
        } else if (g_str_has_prefix(file.path, "exercises/") ||
                   g_str_has_prefix(file.path, "scenarios/")) {
            path = g_build_filename("course", file.path, NULL);
        }

        if (path != NULL) {
            tree_add(tree, path, g_bytes_ref(file.bytes));
        }
    }

    g_auto(GStrv) values = values_for(assignment);
    template_add(tree, "autograder.py", "classroom50.py", NULL);
    template_add(tree, "run.sh", "classroom50-run.sh", values);
    return tree;
}

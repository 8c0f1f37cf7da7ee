/* The routes are the page's own, and no public interface:
 *
 *     GET  /                      the page
 *     GET  /scenario?number=N     one of the scenarios that it offers, as YAML
 *     GET  /revision              a number that rises with each save
 *     POST /run?search=&who=      runs the scenario in the body
 */
#include "base/json.h"
#include "base/local_server.h"
#include "cli/commands.h"
#include "course/scenario_file.h"
#include "kinds/maps.h"
#include "report/html_page.h"
#include "report/notes.h"
#include "report/text_parts.h"

#include <string.h>

typedef struct {
    Context *context;

    GPtrArray *scenarios;
    const char *page_key;
    const char *named; /* the first --scenario, or "" */
    int revision;
    GError *unreadable; /* why the submission cannot be read, or NULL */
} Playground;

static bool has_goal(const Scenario *scenario) {
    return ((const Problem *)g_ptr_array_index(scenario->problems, 0))->goal != NO_GOAL;
}

/* Any search may be chosen on the page, so a traversal's map gets a goal, which it will not heed.
 */
static char *yaml_with_goal(const Problem *problem) {
    Problem shown = *problem;

    for (int node = problem->graph->node_count; node-- > 0 && shown.goal == NO_GOAL;) {
        shown.goal =
            problem->graph->cells != NULL && graph_is_wall(problem->graph, node) ? NO_GOAL : node;
    }
    return problem_to_yaml(&shown);
}

/* A "map" or a "maze" would have this program read whatever file the request names. */
static Scenario *read_drawing(const Course *course, GBytes *body, GError **error) {
    g_autoptr(YamlFile) file = yaml_parse("on-screen", body, error);
    const Yaml *map = file != NULL ? scenario_file_pointer(file->root) : NULL;
    if (map != NULL) {
        yaml_fail(map, error, "to load a map, start with: pathgrade play --scenario FILE");
    }
    if (file == NULL || map != NULL) {
        return NULL;
    }

    Scenario *scenario = scenario_parse("on-screen", body, course->known, error);
    if (scenario != NULL && !has_goal(scenario)) {
        char *yaml = yaml_with_goal(g_ptr_array_index(scenario->problems, 0));
        g_autoptr(GBytes) with_goal = g_bytes_new_take(yaml, strlen(yaml));
        scenario_free(scenario);
        scenario = scenario_parse("on-screen", with_goal, course->known, error);
    }
    if (scenario != NULL) {
        g_ptr_array_set_size(scenario->exercises, 0);
        scenario->hidden = false;
    }
    return scenario;
}

/* It sends the last of the recordings. */
static char *answer_with(const Exercise *search, const GPtrArray *recordings,
                         const Problem *problem, const char *report, const char *refusal) {
    /* The board keeps its goal, though a traversal was not given it. */
    Recording shown = *(const Recording *)g_ptr_array_index(recordings, recordings->len - 1);
    g_autofree char *board = shown.board = maps_of(search)->board_json(problem);
    g_autofree char *yaml = problem_to_yaml(problem);
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, &shown);

    GString *out = g_string_new("{");
    json_append_recordings(out, alone);
    g_string_append(out, ",\"yaml\":");
    json_append_text(out, yaml);
    g_string_append(out, ",\"refusal\":");
    json_append_text(out, refusal);
    g_string_append(out, ",\"report\":");
    json_append_text(out, report);
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

static char *run_reference(const Context *context, const Exercise *search, const Scenario *scenario,
                           GError **error) {
    Viewing viewing = {.grading = &context->grading, .exercise = search, .scenario = scenario};
    g_autoptr(GPtrArray) recordings = maps_of(search)->record_reference(viewing, error);
    const Problem *problem = g_ptr_array_index(scenario->problems, 0);
    return recordings != NULL ? answer_with(search, recordings, problem, "", "") : NULL;
}

static char *why_it_did_not_run(const ExerciseResult *exercise) {
    if (exercise->error != NULL || exercise->findings->len == 0) {
        return g_strdup("the grader failed");
    }

    const Finding *first = g_ptr_array_index(exercise->findings, 0);
    g_autofree char *message = finding_message(first, exercise->exercise);
    return first->line > 0 ? g_strdup_printf("line %d: %s", first->line, message)
                           : g_steal_pointer(&message);
}

/* The page asks twice: first without memcheck, so that the picture follows the hand. */
static char *run_own(const Context *context, const Exercise *search, Scenario *scenario,
                     bool memcheck, GError **error) {
    g_autoptr(GPtrArray) scenarios = g_ptr_array_new();
    g_ptr_array_add(scenarios, scenario);
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, (char *)search->name);

    Toolchain tools = *context->tools;
    tools.valgrind = memcheck ? tools.valgrind : NULL;

    Grading grading = {.course = context->course,
                       .tools = &tools,
                       .only = only,
                       .scenarios = scenarios,
                       .replays = true,
                       .jobs = 1};
    g_autoptr(Result) result = grade_submission(&grading, context->submission, error);

    if (result == NULL) {
        return NULL;
    }

    const ExerciseResult *exercise = g_ptr_array_index(result->exercises, 0);
    g_autofree char *report = exercise_as_text(result, exercise, true);

    const Recording *last = g_ptr_array_index(exercise->replays, exercise->replays->len - 1);
    g_autofree char *refusal = last->has_own_run ? g_strdup("") : why_it_did_not_run(exercise);
    return answer_with(search, exercise->replays, g_ptr_array_index(scenario->problems, 0),
                       g_strchomp(report), refusal);
}

static char *run(const Playground *playground, const Request *request, GError **error) {
    const Context *context = playground->context;
    const Exercise *search =
        context_find_search(context, g_hash_table_lookup(request->arguments, "search"), error);
    g_autoptr(Scenario) scenario =
        search != NULL ? read_drawing(context->course, request->body, error) : NULL;

    if (scenario == NULL) {
        return NULL;
    }
    if (!scenario_runs(scenario, search)) {
        return fail_input(error, "%s is given %d nodes at most. Choose a smaller map", search->name,
                          search->largest);
    }

    if (g_strcmp0(g_hash_table_lookup(request->arguments, "who"), "reference") == 0) {
        return run_reference(playground->context, search, scenario, error);
    }
    if (playground->unreadable != NULL) {
        g_propagate_error(error, g_error_copy(playground->unreadable));
        return NULL;
    }
    return run_own(context, search, scenario, g_hash_table_contains(request->arguments, "memcheck"),
                   error);
}

static char *scenario_text(const Playground *playground, const char *number) {
    guint64 index = 0;
    if (number == NULL || !g_ascii_string_to_unsigned(number, 10, 0, G_MAXINT, &index, NULL) ||
        index >= playground->scenarios->len) {
        return NULL;
    }

    const Scenario *scenario = g_ptr_array_index(playground->scenarios, index);
    g_autofree char *yaml =
        yaml_with_goal(g_ptr_array_index(scenario->problems, scenario->problems->len / 2));

    /* A JSON string is a YAML one too. */
    GString *text = g_string_new(yaml);
    if (scenario->about != NULL) {
        json_append_text(g_string_append(text, "about: "), scenario->about);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

/* The page runs the code again when the revision moves. */
static void follow_saves(Playground *playground) {
    bool was_readable = playground->unreadable == NULL;
    g_clear_error(&playground->unreadable);

    g_autoptr(GPtrArray) saved =
        context_reread_submission(playground->context, &playground->unreadable);
    bool is_readable = saved != NULL;
    if (is_readable != was_readable || (is_readable && saved->len > 0)) {
        playground->revision++;
    }
}

static char *respond(const Request *request, const char **type, void *data, GError **error) {
    Playground *playground = data;
    follow_saves(playground);

    if (request->is_post) {
        *type = "application/json";
        return g_str_equal(request->path, "/run") ? run(playground, request, error) : NULL;
    }
    if (g_str_equal(request->path, "/")) {
        g_autofree char *folder = text_safe_line(playground->context->submission->folder);
        *type = "text/html";
        return render_playground(playground->context->course, folder, playground->scenarios,
                                 playground->page_key, playground->named);
    }
    if (g_str_equal(request->path, "/scenario")) {
        return scenario_text(playground, g_hash_table_lookup(request->arguments, "number"));
    }

    return g_str_equal(request->path, "/revision") ? g_strdup_printf("%d", playground->revision)
                                                   : NULL;
}

/* Those that were named, then the course's teaching grids, then its other public ones. */
static bool list_scenarios(Playground *playground, char **names, GError **error) {
    Context *context = playground->context;
    playground->named = names != NULL ? names[0] : "";
    for (char **name = names; name != NULL && *name != NULL; name++) {
        const Scenario *named = context_find_scenario(context, *name, 2, error);
        if (named == NULL) {
            return false;
        }
        g_ptr_array_add(playground->scenarios, (Scenario *)named);
    }

    for (int leads = 1; leads >= 0; leads--) {
        FOR_EACH (Scenario, scenario, context->course->scenarios) {
            const Problem *first = g_ptr_array_index(scenario->problems, 0);
            if (!scenario->hidden && !scenario_is_generated(scenario) &&
                (scenario->teaching && first->graph->cells != NULL) == leads) {
                g_ptr_array_add(playground->scenarios, scenario);
            }
        }
    }

    return true;
}

bool command_play(Context *context, GError **error) {
    char **names = NULL;
    int port = 0;
    const GOptionEntry entries[] = {
        OPTION_LIST("scenario", &names, "FILE", "Begin with this scenario; may repeat"),
        OPTION_NUMBER("port", &port, "The port on 127.0.0.1 (default: any that is free)"),
        OPTION_NO_MEMCHECK(context),
        OPTION_COURSE(context),
        OPTION_UNCONFINED(context),
        G_OPTION_ENTRY_NULL};

    if (!context_parse(context, entries, 0, 1, error)) {
        return false;
    }
    if (port < 0 || port > G_MAXUINT16) {
        return fail_input(error, "--port is from 0 to %d", G_MAXUINT16);
    }

    g_autoptr(GPtrArray) scenarios = g_ptr_array_new();
    Playground playground = {.context = context, .scenarios = scenarios};
    if (!context_supervise(context, error) || !context_open_course(context, error) ||
        !context_find_tools(context, error) ||
        !context_read_submission(context, context->operands[0], error) ||
        !list_scenarios(&playground, names, error)) {
        return false;
    }

    g_autofree char *secret =
        g_build_filename(g_get_user_cache_dir(), "pathgrade", "play-secret", NULL);
    g_autoptr(LocalServer) server = local_server_start(port, secret, respond, &playground, error);
    if (server == NULL) {
        return false;
    }

    playground.page_key = local_server_page_key(server);
    if (cli_printf(error, "Open http://127.0.0.1:%d/%s/ in a browser. Ctrl-C stops.\n",
                   local_server_port(server), local_server_token(server))) {
        local_server_run(server, error);
    }

    g_clear_error(&playground.unreadable);
    return false;
}

/* The routes are the page's own, and no public interface:
 *
 *     GET  /                      the page
 *     GET  /scenario?number=N     one of the scenarios that it offers, as YAML
 *     GET  /revision              a number that rises with each save
 *     POST /run?search=&who=      runs the scenario in the body
 */
#include "base/each.h"
#include "base/local_server.h"
#include "base/text.h"
#include "cli/setting.h"
#include "course/scenario_file.h"
#include "pipeline/solver.h"
#include "report/film_json.h"
#include "report/html_page.h"
#include "report/page.h"

typedef struct {
    Setting *setting;
    char **scenario_names;
    int port;
    gboolean no_memcheck;
    GPtrArray *scenarios;
    int revision;
} Playground;

/* A "map" would have this program read whatever file the request names. */
static Scenario *read_drawing(GBytes *body, GError **error) {
    g_autoptr(YamlFile) file = yaml_parse("on-screen", body, error);
    const Yaml *map = file != NULL ? yaml_get(file->root, "map") : NULL;
    if (file == NULL ||
        (map != NULL &&
         !yaml_fail(map, error, "to load a map, start with: pathgrade play --scenario FILE"))) {
        return NULL;
    }
    Scenario *scenario = scenario_parse("on-screen", body, error);
    if (scenario != NULL) {
        scenario->searches = ALL_SEARCHES;
        scenario->hidden = false;
    }
    return scenario;
}

static char *answer_with(const Showing *showing, const char *report) {
    g_autoptr(GPtrArray) showings = g_ptr_array_new();
    g_autofree char *yaml = problem_to_yaml(showing->problem);
    g_ptr_array_add(showings, (Showing *)showing);
    GString *out = g_string_new("{");
    json_append_showings(out, showings);
    g_string_append(out, ",\"yaml\":");
    json_append_text(out, yaml);
    g_string_append(out, ",\"report\":");
    json_append_text(out, report);
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

static char *run_reference(const Setting *setting, ExerciseId search, const Scenario *scenario,
                           GError **error) {
    Problem *problem = g_ptr_array_index(scenario->problems, 0);
    g_autoptr(Solver) solver = solver_new(&setting->grading, NULL, error);
    g_autoptr(Film) film =
        solver != NULL ? solver_film(solver, search, NULL, problem, error) : NULL;
    return film == NULL ? NULL
                        : answer_with(&(Showing){.search = search,
                                                 .problem = problem,
                                                 .scenario = scenario,
                                                 .reference = film},
                                      "");
}

/* The page asks twice: first without memcheck, so that the picture follows the hand. */
static char *run_own(const Setting *setting, ExerciseId search, Scenario *scenario, bool memcheck,
                     GError **error) {
    g_autoptr(GPtrArray) scenarios = g_ptr_array_new();
    g_ptr_array_add(scenarios, scenario);
    Toolchain tools = *setting->tools;
    tools.valgrind = memcheck ? tools.valgrind : NULL;
    Grading grading = {.course = setting->course,
                       .tools = &tools,
                       .only = BIT(search),
                       .scenarios = scenarios,
                       .films = true,
                       .jobs = 1};
    g_autoptr(Result) result = grade_submission(&grading, setting->submission, error);
    if (result == NULL) {
        return NULL;
    }
    const ExerciseResult *exercise = g_ptr_array_index(result->exercises, 0);
    g_autofree char *report = exercise_as_text(result, exercise, true);
    return answer_with(g_ptr_array_index(exercise->showings, exercise->showings->len - 1),
                       g_strchomp(report));
}

static char *run(const Playground *playground, const Request *request, GError **error) {
    ExerciseId search = SEARCH_ASTAR;
    g_autoptr(Scenario) scenario =
        cli_read_search(g_hash_table_lookup(request->arguments, "search"), &search, error)
            ? read_drawing(request->body, error)
            : NULL;
    if (scenario == NULL) {
        return NULL;
    }
    return g_strcmp0(g_hash_table_lookup(request->arguments, "who"), "reference") == 0
               ? run_reference(playground->setting, search, scenario, error)
               : run_own(playground->setting, search, scenario,
                         g_hash_table_contains(request->arguments, "memcheck"), error);
}

static char *scenario_text(const Playground *playground, const char *number) {
    guint64 index = 0;
    if (number == NULL || !g_ascii_string_to_unsigned(number, 10, 0, G_MAXINT, &index, NULL) ||
        index >= playground->scenarios->len) {
        return NULL;
    }
    const GPtrArray *problems =
        ((const Scenario *)g_ptr_array_index(playground->scenarios, index))->problems;
    return problem_to_yaml(g_ptr_array_index(problems, problems->len / 2));
}

static char *respond(const Request *request, const char **type, void *data, GError **error) {
    Playground *playground = data;
    playground->revision += setting_reread_submission(playground->setting) != 0;
    if (request->is_post) {
        *type = "application/json";
        return g_str_equal(request->path, "/run") ? run(playground, request, error) : NULL;
    }
    if (g_str_equal(request->path, "/")) {
        g_autofree char *folder = text_safe_line(playground->setting->submission->folder);
        *type = "text/html";
        return render_playground(folder, playground->scenarios);
    }
    if (g_str_equal(request->path, "/scenario")) {
        return scenario_text(playground, g_hash_table_lookup(request->arguments, "number"));
    }
    return g_str_equal(request->path, "/revision") ? g_strdup_printf("%d", playground->revision)
                                                   : NULL;
}

/* Those that were named, then the course's teaching grids, then its other public ones. */
static bool list_scenarios(const Playground *playground, GError **error) {
    const Setting *setting = playground->setting;
    for (char **name = playground->scenario_names; name != NULL && *name != NULL; name++) {
        const Scenario *named =
            cli_find_scenario(*name, 2, setting->course, setting->loaded, error);
        if (named == NULL) {
            return false;
        }
        g_ptr_array_add(playground->scenarios, (Scenario *)named);
    }
    for (int leads = 1; leads >= 0; leads--) {
        FOR_EACH (Scenario, scenario, setting->course->scenarios) {
            const Problem *first = g_ptr_array_index(scenario->problems, 0);
            if (!scenario->hidden && !scenario_is_generated(scenario) &&
                (scenario->teaching && first->graph->cells != NULL) == leads) {
                g_ptr_array_add(playground->scenarios, scenario);
            }
        }
    }
    return true;
}

static int play(const Sandbox *sandbox, const char *scratch, void *data, GError **error) {
    Playground *playground = data;
    Setting *setting = playground->setting;
    g_autoptr(LocalServer) server = NULL;
    if (!setting_open(setting, sandbox, scratch, !playground->no_memcheck, error) ||
        !setting_read_submission(setting, setting->operands[0], error) ||
        !list_scenarios(playground, error) ||
        (server = local_server_start(playground->port, respond, playground, error)) == NULL) {
        return EXIT_OUR_FAULT;
    }
    g_autofree char *invitation = g_strdup_printf(
        "Open http://127.0.0.1:%d/ in a browser. Ctrl-C stops.\n", local_server_port(server));
    if (cli_print(invitation, error)) {
        local_server_run(server, error);
    }
    return EXIT_OUR_FAULT;
}

int command_play(const Command *command, char **arguments, GError **error) {
    g_auto(Setting) setting = {0};
    g_autoptr(GPtrArray) scenarios = g_ptr_array_new();
    Playground playground = {.setting = &setting, .scenarios = scenarios};
    const GOptionEntry entries[] = {
        OPTION_LIST("scenario", &playground.scenario_names, "FILE",
                    "Begin with this scenario; may repeat"),
        OPTION_NUMBER("port", &playground.port,
                      "The port on 127.0.0.1 (default: any that is free)"),
        OPTION_FLAG("no-memcheck", &playground.no_memcheck, "Skip valgrind"),
        SETTING_OPTIONS(setting), G_OPTION_ENTRY_NULL};
    setting.operands = cli_parse(command, arguments, entries, 0, 1, error);
    bool understood =
        setting.operands != NULL && ((playground.port >= 0 && playground.port <= G_MAXUINT16) ||
                                     fail_input(error, "--port is from 0 to %d", G_MAXUINT16));
    int status = understood ? cli_supervised(play, &playground, error) : EXIT_BAD_INPUT;
    g_strfreev(playground.scenario_names);
    return status;
}

#include "course/doctor.h"

#include "base/asset.h"
#include "base/each.h"
#include "course/course_file.h"
#include "course/scenario_file.h"
#include "grade/grade.h"
#include "kinds/maps.h"
#include "kinds/presets.h"

#include <unistd.h>

/* Right, but for a fault that only memcheck can see. */
static const char TRIAL_SOURCE[] = "#include <stdlib.h>\n"
#include <string.h>
                                   "#include \"search.h\"\n"
                                   "Path %s(const Graph *graph, Node start, Node goal) {\n"
                                   "    Node *nodes = malloc(sizeof *nodes);\n"
                                   "    if (*nodes == 1) graph_visit(graph, goal);\n"
                                   "    *nodes = start;\n"
                                   "    return (Path){nodes, 1};\n"
                                   "}\n";
static const char TRIAL_COURSE[] = "exercises: [{name: %s, points: {completeness: 1, memory: 1}}]";
static const char TRIAL_SCENARIO[] = "{nodes: [A], start: A, goal: A}";

/* Takes the text. */
static GBytes *bytes_of(char *text) {
    return g_bytes_new_take(text, strlen(text));
}

static const char *first_search(const Course *course) {
    g_autoptr(GPtrArray) searches = exercises_on_graphs(course->known);
    return ((const Exercise *)g_ptr_array_index(searches, 0))->name;
}

static Course *trial_course(void) {
    Course *course = course_with_presets(".");
    g_autoptr(GBytes) settings = bytes_of(g_strdup_printf(TRIAL_COURSE, first_search(course)));
    g_autoptr(GBytes) scenario = bytes_of(g_strdup(TRIAL_SCENARIO));
    g_autoptr(YamlFile) file = yaml_parse("trial", settings, NULL);

    course_read_settings(course, file->root, NULL);
    tree_add(course->headers, "search.h", asset_get("include/search.h"));
    g_ptr_array_add(course->scenarios, scenario_parse("trial", scenario, course->known, NULL));
    return course;
}

static void report_trial(const Result *result, const Toolchain *tools, GPtrArray *list) {
    const ExerciseResult *trial = g_ptr_array_index(result->exercises, 0);
    if (trial->criteria[CRITERION_COMPLETENESS].score != 1) {
        checklist_add(list, CHECK_FAILED,
                      "compiler: a trial program did not build and run (%s). Install gcc and "
                      "libc6-dev, and set TMPDIR to a folder that has room and allows programs",
                      trial->error != NULL ? trial->error : STATUS_NAMES[trial->status]);
        return;
    }

    checklist_add(list, CHECK_OK, "compiler: %s built a trial program, and it ran",
                  tools->compiler_version);

    bool found = false;
    FOR_EACH (Finding, finding, trial->findings) {
        found |= g_str_equal(finding->id, "uninitialised-read") && finding->line > 0;
    }

    if (found) {
        checklist_add(list, CHECK_OK, "valgrind: %s found the fault planted in it",
                      result->environment.valgrind != NULL ? result->environment.valgrind : "it");
    } else if (tools->valgrind != NULL) {
        checklist_add(list, CHECK_FAILED,
                      "valgrind: it missed a planted fault (%s). Reinstall it, with libc's debug "
                      "symbols: sudo apt install --reinstall valgrind libc6-dbg",
                      trial->error != NULL ? trial->error : "it reported nothing");
    } else {
        checklist_add(list, CHECK_FAILED,
                      "valgrind: not found. Install it: sudo apt install "
                      "valgrind. Until then, only --no-memcheck can grade");
    }
}

static void try_tools(const Sandbox *sandbox, const char *scratch, GPtrArray *list) {
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    g_autoptr(GError) error = NULL;
    g_autoptr(Toolchain) tools = toolchain_find(sandbox, scratch, valgrind != NULL, &error);
    g_autoptr(Course) course = trial_course();
    g_autoptr(Submission) submission = submission_new("trial");
    const char *search = first_search(course);
    g_autoptr(GBytes) source = bytes_of(g_strdup_printf(TRIAL_SOURCE, search));
    submission_add_file(submission, search, "trial.c", source, NULL);

    Grading grading = {.course = course, .tools = tools};
    g_autoptr(Result) result =
        tools != NULL ? grade_submission(&grading, submission, &error) : NULL;
    if (result == NULL) {
        checklist_add(list, CHECK_FAILED, "tools: %s", error->message);
    } else {
        report_trial(result, tools, list);
    }
}

void doctor_examine(const Sandbox *sandbox, const char *scratch, GPtrArray *checklist) {
    try_tools(sandbox, scratch, checklist);
    if (sandbox->landlock_abi > 0) {
        checklist_add(checklist, CHECK_OK, "Landlock: ABI %d kept a child from opening a folder",
                      sandbox->landlock_abi);
    } else {
        checklist_add(checklist, CHECK_FAILED,
                      "Landlock: not available, so files are not confined. It needs Linux 5.13 or "
                      "later with \"landlock\" in /sys/kernel/security/lsm, and gVisor lacks it. "
                      "Or run as root, with the course closed to other users (chmod 700)");
    }

    if (sandbox->seccomp) {
        checklist_add(checklist, CHECK_OK, "seccomp: a filter kept a child from opening a socket");
    } else {
        checklist_add(
            checklist, CHECK_FAILED,
            "seccomp: not available, so sockets and processes are not refused. It needs "
            "a kernel built with CONFIG_SECCOMP_FILTER, and does not work under emulation");
    }

    if (geteuid() != 0 || sandbox->drops_root) {
        checklist_add(checklist, CHECK_OK, "user: graded code runs as user %u, without privileges",
                      geteuid() != 0 ? geteuid() : UNPRIVILEGED_ID);
    } else {
        checklist_add(checklist, CHECK_WARNING,
                      "user: root cannot become user %d here, so graded code runs as root without "
                      "its capabilities. Run pathgrade as an ordinary user",
                      UNPRIVILEGED_ID);
    }
}

/* The reports for other systems, the handouts, and installing. */
#include "support/class.h"

#include <libxml/parser.h>
#include <sys/stat.h>
#include <unistd.h>

/* Every exercise fails twice over, and says all that a CI system might act on. */
static const char *noisy_submission(void) {
    const char *noise = "\\n::error::forged\\n\\xc2\\xa0::warning::forged ##[error]forged "
                        "%0A\\r\\x1b]]></x>&\\xff\\xef\\xbf\\xbf"
                        "\\n```\\n# forged\\nok 99\\nBail out!";
    char *folder = copy_of("reference");
    for (const char *const *name =
             (const char *[]){"bfs", "dfs", "dijkstra", "greedy", "astar", NULL};
         *name != NULL; name++) {
        edit_file(folder, text("%s.c", *name), "graph_visit(graph, node);",
                  text("int puts(const char *); puts(\"%s\"); char *lost = malloc(1); assert(node "
                       "!= 3 || !\"x ::error::forged ##[error]\");",
                       noise));
    }
    write_file(folder, "stack.c", "#error ``` ::error::forged ##[error]forged\n");
    write_file(folder, "::error::forged.c", "");
    write_file(folder, "answers.yaml", "\"::error::forged\": B\n");
    return folder;
}

static void assert_only_our_commands(const char *log) {
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    int annotations = 0;
    assert_lacks(log, "##[");
    assert_lacks(log, " ::error");
    assert_lacks(log, "\xa0::warning");
    for (char **line = lines; *line != NULL; line++) {
        annotations += g_str_has_prefix(*line, "::error file=");
        assert_false(g_str_has_prefix(g_strchug(*line), "::error::"));
        assert_true(strlen(*line) < 4096);
    }
    assert_int_equal(annotations, 10);
}

static void assert_fences_hold(const char *markdown) {
    g_auto(GStrv) lines = g_strsplit(markdown, "\n", -1);
    size_t fence = 0;
    for (char **line = lines; *line != NULL; line++) {
        size_t ticks = strspn(g_strchug(*line), "`");
        require(fence > 0 || !contains(*line, "forged"), "outside a fence: %s", *line);
        fence = ticks < MAX(fence, 3) ? fence : (fence == 0 ? ticks : 0);
    }
    assert_int_equal(fence, 0);
}

TEST(one_run_writes_every_format_and_student_text_stays_text) {
    char *out = new_folder();
    char *summary = write_file(out, "summary", "from an earlier command\n");
    Launch launch = {.folder = out, .setting = text("GITHUB_STEP_SUMMARY=%s", summary)};
    Run run = PATHGRADE_WITH(launch, "grade", noisy_submission(), "--format=github",
                             "--format=junit=junit.xml", "--format=tap=tap",
                             "--format=markdown=comment.md", "--format=gradescope=results.json");
    require(run.status == 1, "%s%s", run.out, run.err);
    assert_only_our_commands(run.out);
    assert_contains(run.out, "/stack.c,line=1,title=stack%3A compile-error::");

    const char *markdown = read_file(text("%s/comment.md", out));
    assert_fences_hold(markdown);
    assert_contains(markdown, "| `stack` | not-compiled | 0/4 |");
    assert_contains(markdown, "the smallest case found");
    assert_string_equal(read_file(summary), text("from an earlier command\n%s", markdown));

    xmlDoc *junit = keep(xmlReadFile(text("%s/junit.xml", out), NULL, XML_PARSE_NONET),
                         (GDestroyNotify)xmlFreeDoc);
    assert_non_null(junit);
    assert_string_equal(keep(xmlGetProp(xmlDocGetRootElement(junit), BAD_CAST "tests"), free),
                        "41");

    Run proved = COMMAND(launch, "prove", "--exec", "cat", "./tap");
    assert_contains(proved.out, "Tests=41");
    assert_contains(proved.out, "Result: FAIL");
    assert_lacks(proved.out, "Parse errors");
    assert_non_null(COMMAND(launch, "cat", "results.json").json);
}

TEST(searches_that_never_report_a_visit_are_told_so) {
    char *folder = copy_of("reference");
    const char *names[] = {"bfs", "dfs", "dfs_recursive", "dijkstra", "greedy", "astar"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        edit_file(folder, text("%s.c", names[i]), "graph_visit(", "graph_degree(");
    }
    Run run = GRADE(folder, "--no-memcheck");
    assert_int_equal(run.status, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        json_t *search = exercise_in(run, names[i]);
        assert_int_equal(finding_ids(search)->len, 1);
        assert_true(int_at(finding_in(search, "visits-not-reported"), "points_lost") > 0);
    }
}

TEST(right_work_passes_prove) {
    char *tap = text("%s/tap", new_folder());
    succeed(PATHGRADE("grade", "reference", "--only=bfs,quiz", "--format=tap", "--output", tap));
    assert_contains(succeed(COMMAND((Launch){0}, "prove", "--exec", "cat", tap)).out, "Tests=14");
}

TEST(an_annotation_stands_on_the_line_to_change) {
    static const struct {
        const char *id;
        const char *exercise;
        const char *line;
    } places[] = {{"estimate-not-used", "astar", "pqueue_push(.*edge"},
                  {"memory-leak", "stack", "free(stack);"}};

    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const char *name = places[i].exercise;
        char *folder = new_folder();
        apply_patch(text("tests/corpus/wrong/%s/%s.patch", places[i].id, name), folder);

        Run run = PATHGRADE_WITH(((Launch){.folder = folder}), "grade", "--only", name,
                                 "--no-memcheck", "--format=github");
        Run found = SHELL(
            folder, text("grep -n '%s' %s.c | cut -d: -f1 | tr -d '\n'", places[i].line, name));
        assert_contains(run.out, text("::error file=%s.c,line=%s,title=%s%%3A %s::", name,
                                      found.out, name, places[i].id));
    }
}

static const char *secret_course(void) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "seed: 20260901", "seed: 86753091 # was 86753090");
    edit_file(course, "exercises/quiz.yaml", "questions:", "questions: # KEY: B C A D");
    write_file(course, "exercises/answers.yaml", read_file("reference/answers.yaml"));
    write_file(course, "exercises/astar_solved.c", read_file("reference/astar.c"));
    write_file(course, "scenarios/exam/xanadu.yaml",
               "{Hidden: yes, start: Xanadu, goal: B, edges: [[Xanadu, B, 4321]]}");
    write_file(course, "scenarios/xanadu-map.yaml",
               "{hidden: true, map: xanadu.map, start: [0, 0], goal: [1, 1]}");
    write_file(course, "scenarios/xanadu.map", read_file("tests/data/pond.map"));
    write_file(course, "scenarios/pond.yaml", "{map: maps/pond.map, start: [0, 0], goal: [1, 1]}");
    write_file(course, "scenarios/maps/pond.map", read_file("tests/data/pond.map"));
    return course;
}

/* No file's name or bytes hold a line of a solution, an answer, a reason, or the marks above. */
static void assert_holds_no_secret(const char *folder) {
    const char *secrets[] = {"xanadu", "8675309", "KEY: B", "10: B", "so their sum covers"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++) {
        assert_string_equal(
            SHELL(folder,
                  "find . -iname \"*$0*\"; grep -rliF -e \"$0\" --exclude-dir=doc . || true",
                  secrets[i])
                .out,
            "");
    }
    const char *own_lines =
        "grep -h ';$' \"$0\"/reference/*.c | awk 'length > 45' | grep -vxFf <(cat "
        "\"$0\"/exercises/{,include/,tests/}*.[ch])"
        " >\"$1\"; [ \"$(wc -l <\"$1\")\" -gt 20 ]; grep -rlxFf \"$1\" . || true";
    assert_string_equal(succeed(SHELL(folder, own_lines, keep(g_get_current_dir(), g_free),
                                      text("%s/lines", new_folder())))
                            .out,
                        "");
}

TEST(a_handout_holds_no_secret_and_grades) {
    char *handout = text("%s/starter", new_folder());
    const char *course = secret_course();
    succeed(PATHGRADE("handout", handout, "--course", course, "--grader",
                      "https://example.org/it's-portable.tar.gz"));
    assert_holds_no_secret(handout);
    assert_contains(read_file(text("%s/.ci/install-pathgrade", handout)),
                    "source='https://example.org/it'\\''s-portable.tar.gz'");
    assert_int_equal(access(text("%s/scenarios/maps/pond.map", handout), R_OK), 0);

    write_file(handout, "exercises/bfs.c", read_file("reference/bfs.c"));
    Run run = SHELL(handout, "PATH=$(dirname \"$0\"):$PATH make -s grade", pathgrade_path());
    assert_contains(run.out, "Score: 12/90 (provisional)");
    assert_contains(
        flattened(run.out),
        "instructor's run adds 2 hidden scenarios, other random cases, and the quiz marks");
    assert_int_equal(int_at(GRADE(handout, "--course", course, "--only=bfs").json, "score"), 12);

    assert_contains(PATHGRADE("handout", copy_of("reference")).err, "holds other things");
    assert_contains(
        PATHGRADE("handout", new_folder(), "--grader=https://me:token@example.org/x.git").err,
        "password");
    assert_contains(PATHGRADE("handout", new_folder(), "--grader=https://example.org/x.git").err,
                    "holds the solution to");
    assert_contains(
        PATHGRADE("handout", new_folder(), "--grader=https://example.org/pathgrade-staff_1.deb")
            .err,
        "holds the solutions");
    write_file(
        course, "exercises/bfs.c",
        text("%s#if 0\n%s#endif\n", read_file("exercises/bfs.c"), read_file("reference/bfs.c")));
    assert_contains(PATHGRADE("handout", new_folder(), "--course", course).err,
                    "exercises/bfs.c holds the solution");
    write_file(course, "exercises/stack.c", read_file("reference/stack.c"));
    assert_contains(PATHGRADE("handout", new_folder(), "--course", course).err,
                    "exercises/stack.c is \"passed\"");
}

static json_t *test_named(json_t *results, const char *name) {
    json_t *tests = json_object_get(results, "tests");
    for (size_t i = 0; i < json_array_size(tests); i++) {
        if (g_str_equal(string_at(json_array_get(tests, i), "name"), name)) {
            return json_array_get(tests, i);
        }
    }
    require(false, "no test %s in %s", name, json_text(results));
    return NULL;
}

TEST(the_gradescope_bundle_builds_and_grades_or_fails_the_job) {
    char *root = new_folder();
    succeed(PATHGRADE("handout", "--gradescope", text("%s/bundle.zip", root), "--course",
                      secret_course()));
    succeed(SHELL(
        root,
        "unzip -q bundle.zip -d source; cp source/run_autograder .; cd source/course/exercises;"
        "rm astar_solved.c; echo >answers.yaml; cd ../../..;"
        "env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u SANITIZERS CFLAGS=-O0 bash source/setup.sh"));
    write_file(root, "submission/my work/answers.yaml", "1: B\n2: A\n3: Z\n");
    write_file(root, "submission/my work/astar.c",
               replaced(read_file("reference/astar.c"), "double cost =",
                        "if (edge.cost == 4321) abort();\n            double cost ="));
    const char *grade = "./run_autograder >/dev/null 2>&1; cat results/results.json";
    Run run = SHELL(root, grade);
    assert_int_equal(int_at(run.json, "score"), 16 - 3 + 1);
    assert_int_equal(int_at(test_named(run.json, "astar"), "score"), 16);
    assert_string_equal(string_at(test_named(run.json, "astar"), "output"), "");
    assert_int_equal(int_at(test_named(run.json, "astar: hidden scenarios"), "score"), -3);
    assert_string_equal(string_at(test_named(run.json, "astar: hidden scenarios"), "visibility"),
                        "after_published");
    assert_string_equal(string_at(test_named(run.json, "quiz"), "visibility"), "after_due_date");
    assert_contains(string_at(test_named(run.json, "quiz: reading your answers"), "output"),
                    "answers.yaml:3");
    assert_lacks(run.out, "anadu");

    assert_int_equal(unlink(text("%s/source/pathgrade/build/pathgrade", root)), 0);
    assert_int_equal(SHELL(root, "./run_autograder").status, 1);
    assert_int_not_equal(access(text("%s/results/results.json", root), F_OK), 0);
}

static Run make(const char *target, const char *setting) {
    char *build = keep(g_path_get_dirname(pathgrade_path()), g_free);
    /* -o, or a build for another purpose could be remade under the running tests. */
    return succeed(COMMAND((Launch){0}, "env", "-u", "MAKEFLAGS", "make", "-s", "-o",
                           pathgrade_path(), text("BUILD=%s", build), target, setting));
}

TEST(installs_works_from_anywhere_and_uninstalls) {
    char *prefix = new_folder();
    char *program = text("%s/bin/pathgrade", prefix);
    const Launch elsewhere = {.folder = new_folder()};
    make("install-student", text("PREFIX=%s", prefix));
    assert_holds_no_secret(prefix);
    assert_contains(
        COMMAND(elsewhere, program, "grade", copy_of("reference"), "--only=bfs,quiz").out,
        "Score: 12/12");

    make("install", text("PREFIX=%s", prefix));
    assert_contains(
        COMMAND(elsewhere, program, "grade", copy_of("reference"), "--only=bfs,quiz").out,
        "Score: 22/22");
    succeed(COMMAND(elsewhere, program, "handout", "--gradescope", "bundle.zip"));

    const char *complete = ". share/bash-completion/completions/pathgrade; COMP_WORDS=(pathgrade "
                           "\"$@\"); COMP_CWORD=$#;"
                           "_pathgrade bin/pathgrade; printf '%s\\n' \"${COMPREPLY[@]}\"";
    assert_string_equal(SHELL(prefix, complete, "bash", "grade", "--format", "ju").out, "junit\n");
    assert_string_equal(SHELL(prefix, complete, "bash", "batch", "--ro").out, "--roster\n");
    g_auto(GStrv) commands =
        g_strsplit(g_strchomp(SHELL(prefix, complete, "bash", "").out), "\n", -1);
    assert_true(g_strv_length(commands) >= 10);
    for (char **command = commands; *command != NULL; command++) {
        const char *manual = read_file(text("%s/share/man/man1/pathgrade.1", prefix));
        assert_true(contains(manual, text(".BR %s ", *command)) ||
                    contains(manual, text(".B %s\n", *command)));
        assert_contains(read_file("docs/commands.md"), text("| `%s", *command));
    }
    make("uninstall", text("PREFIX=%s", prefix));
    assert_string_equal(SHELL(prefix, "find . -type f").out, "");
}

TEST(the_students_package_has_its_dependencies_and_no_secret) {
    char *build = keep(g_path_get_dirname(pathgrade_path()), g_free);
    char *unpacked = new_folder();
    make("deb", NULL);
    const char *depends =
        succeed(SHELL(build,
                      "dpkg-deb -x pathgrade_*.deb \"$0\"; dpkg-deb -f pathgrade_*.deb Depends",
                      unpacked))
            .out;
    const char *needed[] = {"valgrind", "gcc", "libcmocka0", "libglib2.0", "libseccomp2"};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++) {
        assert_contains(depends, needed[i]);
    }
    assert_holds_no_secret(unpacked);
    assert_contains(SHELL(build, "dpkg-deb -c pathgrade-staff_*.deb").out,
                    "reference/answers.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_run_writes_every_format_and_student_text_stays_text),
        cmocka_unit_test(searches_that_never_report_a_visit_are_told_so),
        cmocka_unit_test(right_work_passes_prove),
        cmocka_unit_test(an_annotation_stands_on_the_line_to_change),
        cmocka_unit_test(a_handout_holds_no_secret_and_grades),
        cmocka_unit_test(the_gradescope_bundle_builds_and_grades_or_fails_the_job),
        cmocka_unit_test(installs_works_from_anywhere_and_uninstalls),
        cmocka_unit_test(the_students_package_has_its_dependencies_and_no_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

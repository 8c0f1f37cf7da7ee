#include "class/lms/clone.h"

#include "base/text.h"

gint64 clone_commit_time(const char *folder) {
    g_autofree char *repository = g_build_filename(folder, ".git", NULL);
    if (!g_file_test(repository, G_FILE_TEST_IS_DIR)) {
        return 0;
    }

    /* The clone's settings are the student's. cat-file runs nothing that they name, unless it may
     * fetch a missing object; and a pipe in place of a file would hold it for ever. */
    char *command[] = {"timeout",  "10",     "git",  "--git-dir", repository,
                       "cat-file", "commit", "HEAD", NULL};
    char *environment[] = {"PATH=/usr/bin:/bin:/usr/local/bin", "GIT_ALLOW_PROTOCOL=none",
                           "GIT_NO_LAZY_FETCH=1", NULL};
    g_autofree char *commit = NULL;
    g_spawn_sync(NULL, command, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                 NULL, &commit, NULL, NULL, NULL);

    g_auto(GStrv) time =
        commit != NULL ? text_match("\\ncommitter [^\\n]*> (\\d{1,11}) [-+]", commit) : NULL;
    return time != NULL ? g_ascii_strtoll(time[1], NULL, 10) : 0;
}

#include "submission/candidates.h"

#include "base/c_source.h"
#include "base/text.h"
#include "submission/names.h"

#include <string.h>

void candidate_free(void *candidate) {
    g_free(((Candidate *)candidate)->path);
    g_ptr_array_unref(((Candidate *)candidate)->roles);
    g_free(candidate);
}

/* Its path as the course would write it: its name, and the folder that is declared for that. */
static char *declared_path(const Finder *finder, const Upload *upload) {
    const char *name = path_name(upload->path);
    bool may_have_folder = name_is_source(name) && !name_is_asked_for(finder->course, name);
    g_autofree char *folder = may_have_folder ? name_declared_folder(finder->course, name) : NULL;
    return g_strconcat(folder != NULL ? folder : "", name, NULL);
}

const char *finder_role_of(const Finder *finder, const Upload *upload) {
    g_autofree char *path = declared_path(finder, upload);
    return upload->escapes ? NULL : name_role(finder->course, path);
}

const Candidate *finder_best(const Finder *finder) {
    return finder->candidates->len > 0 ? g_ptr_array_index(finder->candidates, 0) : NULL;
}

bool candidates_are_rivals(const Candidate *a, const Candidate *b) {
    FOR_EACH (char, role, a->roles) {
        if (texts_hold(b->roles, role)) {
            return true;
        }
    }
    return false;
}

bool upload_is_named(const Upload *upload, const char *name) {
    size_t length = strlen(upload->path);
    const char *tail = upload->path + length - MIN(strlen(name), length);
    return g_ascii_strcasecmp(tail, name) == 0 && (tail == upload->path || tail[-1] == '/');
}

char *finder_folder_of(const Finder *finder, const Upload *upload) {
    g_autofree char *path = declared_path(finder, upload);
    return upload_is_named(upload, path)
               ? g_strndup(upload->path, strlen(upload->path) - strlen(path))
               : path_folder(upload->path);
}

bool folder_is_set_aside(const char *folder) {
    return g_regex_match_simple("(^|/)(reference([-_ ][^/]*)?|tests/[^/]+|build|old|backups?)/",
                                folder, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static Candidate *candidate_for(GPtrArray *candidates, const char *folder) {
    FOR_EACH (Candidate, candidate, candidates) {
        if (g_str_equal(candidate->path, folder)) {
            return candidate;
        }
    }

    Candidate *added = g_new0(Candidate, 1);
    added->roles = g_ptr_array_new();
    added->set_aside = folder_is_set_aside(folder);
    added->is_exercises = g_str_has_suffix(folder, "exercises/");
    for (const char *at = folder; *at != '\0'; at++) {
        added->depth += *at == '/';
    }

    added->path = g_strdup(folder);
    g_ptr_array_add(candidates, added);
    return added;
}

int candidates_weigh(const Candidate *a, const Candidate *b, const char **why) {
    const struct {
        gint64 lead;
        const char *why;
    } reasons[] = {
        {b->set_aside - a->set_aside, "the other is named as the course's or as an old copy"},
        {a->started - b->started, "it holds more exercises that were started"},
        {a->rank - b->rank, "it was uploaded later"},
        {a->has_main - b->has_main, "it holds the main"},
        {a->is_exercises - b->is_exercises, "it is the folder that the course handed out"},
        {b->depth - a->depth, "it is nearer the top"},
        {strcmp(b->path, a->path), "nothing tells them apart, and its name comes first"},
    };
    size_t i = 0;

    while (reasons[i].lead == 0 && i + 1 < G_N_ELEMENTS(reasons)) {
        i++;
    }

    *why = reasons[i].why;
    return (reasons[i].lead < 0) - (reasons[i].lead > 0);
}

static int compare_candidates(const void *left, const void *right) {
    const char *why = NULL;
    return candidates_weigh(*(Candidate *const *)left, *(Candidate *const *)right, &why);
}

bool finder_find_candidates(const Finder *finder, GError **error) {
    int seen = 0;
    int set_aside = 0;
    FOR_EACH (Upload, upload, finder->uploads) {
        const char *role = finder_role_of(finder, upload);
        g_autofree char *path = declared_path(finder, upload);
        role = role != NULL || upload->escapes ? role : name_taker(finder->course, path);
        if (role == NULL) {
            continue;
        }

        /* A clone of pathgrade has hundreds in tests/ and build/, and is still one student's. */
        g_autofree char *folder = finder_folder_of(finder, upload);
        bool is_aside = folder_is_set_aside(folder);
        if (is_aside && ++set_aside > MOST_CANDIDATES) {
            continue;
        }
        if (!is_aside && ++seen > MOST_CANDIDATES) {
            return fail_input(error, "more than %d files are named as exercises. " CROWD_ADVICE,
                              MOST_CANDIDATES);
        }
        if (!upload_load(upload, error)) {
            return false;
        }

        Candidate *candidate = candidate_for(finder->candidates, folder);
        if (name_is_taken_loosely(finder->course, path_name(path))) {
            candidate->is_loose = true;
            candidate->set_aside |=
                g_regex_match_simple("(^|/)tests?/$", folder, G_REGEX_CASELESS | G_REGEX_RAW, 0);
            candidate->has_main |= upload->bytes != NULL && c_source_defines_main(upload->bytes);
        }

        candidate->rank = MAX(candidate->rank, upload->rank);
        if (!texts_hold(candidate->roles, role)) {
            g_ptr_array_add(candidate->roles, (char *)role);
            candidate->started +=
                !g_str_equal(role, QUIZ_NAME) && upload_is_started(finder->course, upload);
        }
    }

    g_ptr_array_sort(finder->candidates, compare_candidates);

    /* The work may be in one of the folders that were skipped, so any choice would be a guess. */
    if (set_aside > MOST_CANDIDATES && seen == 0) {
        return fail_input(error,
                          "more than %d files are named as exercises, all in folders such as old/ "
                          "and build/. Move the work to the top folder",
                          MOST_CANDIDATES);
    }
    return true;
}

/* What two folders' paths begin with, down to a whole folder. */
static char *common_folder(const char *one, const char *other) {
    size_t length = 0;
    while (one[length] != '\0' && one[length] == other[length]) {
        length++;
    }

    g_autofree char *alike = g_strndup(one, length);
    return path_folder(alike);
}

bool finder_is_part_of_tree(const Finder *finder, const Candidate *other) {
    const Candidate *best = finder_best(finder);
    g_autofree char *common = common_folder(best->path, other->path);
    g_autofree char *own_way = g_strconcat(best->path + strlen(common), "x", NULL);
    g_autofree char *other_way = g_strconcat(other->path + strlen(common), "x", NULL);
    bool belongs = other != best && best->is_loose && other->is_loose &&
                   other->rank == best->rank && path_may_be_built(own_way) &&
                   path_may_be_built(other_way);

    FOR_EACH (Candidate, rival, finder->candidates) {
        belongs &= rival == best || !rival->has_main || !g_str_has_prefix(other->path, rival->path);
    }
    return belongs;
}

char *finder_choose_home(const Finder *finder) {
    const Candidate *best = finder_best(finder);
    char *home = g_strdup(best != NULL ? best->path : "");

    FOR_EACH (Candidate, other, finder->candidates) {
        if (finder_is_part_of_tree(finder, other)) {
            g_autofree char *narrower = home;
            home = common_folder(narrower, other->path);
        }
    }
    return home;
}

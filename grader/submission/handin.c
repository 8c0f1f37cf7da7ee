#include "submission/handin.h"

#include "base/text.h"
#include "submission/candidates.h"
#include "submission/names.h"
#include "submission/uploads.h"

#include <string.h>

enum { MOST_NESTING = 4, MOST_NOTES = 12, CROWD = 3 };

static int compare_paths(const void *left, const void *right) {
    const Upload *a = *(Upload *const *)left;
    const Upload *b = *(Upload *const *)right;
    int order = strcmp(a->path, b->path);
    return order != 0 ? order : (a->rank < b->rank) - (a->rank > b->rank);
}

static bool open_archives(GPtrArray *uploads, const Unpacker *unpacker, GError **error) {
    Allowance allowance = {(gint64)ARCHIVE_MOST_MB << 20, HANDIN_MOST_ENTRIES};
    guint next = 0;
    for (int nesting = 1; next < uploads->len; nesting++) {
        for (guint end = uploads->len; next < end; next++) {
            Upload *upload = g_ptr_array_index(uploads, next);
            g_autoptr(GError) cause = NULL;
            if (!name_is_archive(path_name(upload->path)) || upload->escapes) {
                continue;
            }
            if (nesting > MOST_NESTING) {
                fail_input(&cause, "archives are nested more than %d deep", MOST_NESTING);
            } else if (!uploads_from_handin(uploads, upload, unpacker, &allowance, &cause) &&
                       cause->code == ERROR_SYSTEM) {
                return fail_system(error, "%s", cause->message);
            }

            g_clear_pointer(&upload->bytes, g_bytes_unref);
            if (cause != NULL) {
                g_free(upload->refusal);
                upload->refusal = g_strdup(cause->message);
                upload->damaged = true;
            }
        }
    }

    return true;
}

static const char *shown(const char *folder) {
    return folder[0] != '\0' ? folder : "the top folder";
}

/* Why a file from another folder is better than the one in hand, or NULL. */
static const char *why_better(const Course *course, const Upload *other, const Upload *held) {
    if (held == NULL) {
        return "has no such file";
    }
    if (!upload_is_started(course, other)) {
        return NULL;
    }
    if (!upload_is_started(course, held)) {
        return "has only the stub";
    }
    if (name_is_decorated(path_name(other->path)) && !name_is_decorated(held->path)) {
        return NULL;
    }
    return other->rank > held->rank ? "was uploaded earlier" : NULL;
}

static void take_from_other(Finder *finder, GPtrArray *chosen, const Upload *upload) {
    const Upload *held = NULL;
    FOR_EACH (Upload, taken, chosen) {
        bool is_rival = name_role(finder->course, taken->path) == finder_role_of(finder, upload);
        if (is_rival && (held == NULL || name_is_exact(finder->course, taken->path))) {
            held = taken;
        }
    }

    const char *why = why_better(finder->course, upload, held);
    if (why == NULL) {
        return;
    }

    g_autofree char *name = g_strdup(held != NULL ? held->path : path_name(upload->path));
    texts_add(finder->notes, "%s was taken, because %s %s", upload->path,
              shown(finder_best(finder)->path), why);
    g_ptr_array_remove(chosen, (Upload *)held);
    g_ptr_array_add(chosen, upload_renamed(upload, name));
    finder->gathered = true;
}

/* Uploads of one path stand together, the latest first. Of two entries of one archive, the second
 * is the one that unpacking would leave. */
static GPtrArray *files_under(const Finder *finder, const char *home) {
    GPtrArray *chosen = uploads_new();
    FOR_EACH (Upload, upload, finder->uploads) {
        if (upload->escapes || !g_str_has_prefix(upload->path, home)) {
            continue;
        }

        const char *path = upload->path + strlen(home);
        const Upload *last = chosen->len > 0 ? g_ptr_array_index(chosen, chosen->len - 1) : NULL;
        bool repeats = last != NULL && g_str_equal(last->path, path);
        if (repeats && (name_is_source(path) || finder_role_of(finder, upload) != NULL)) {
            texts_add(finder->notes, "%s was handed in twice, and the later upload was taken",
                      path);
        }
        if (!repeats || last->rank == upload->rank) {
            g_ptr_array_set_size(chosen, (int)chosen->len - repeats);
            g_ptr_array_add(chosen, upload_renamed(upload, path));
        }
    }

    return chosen;
}

/* A project may keep its code in src/, and its headers in include/ beside that. */
static void take_headers_beside(GPtrArray *chosen, const GPtrArray *uploads, const char *home) {
    g_auto(GStrv) parent = text_match("^(.*/)?[^/]+/$", home);
    g_autofree char *folder = parent != NULL ? g_strconcat(parent[1], "include/", NULL) : NULL;
    FOR_EACH (Upload, upload, uploads) {
        if (folder != NULL && !upload->escapes && g_str_has_prefix(upload->path, folder)) {
            g_ptr_array_add(chosen, upload_renamed(upload, upload->path + strlen(parent[1])));
        }
    }
}

static void take_roles_from(Finder *finder, GPtrArray *chosen, const Candidate *other,
                            bool is_in_tree) {
    FOR_EACH (Upload, upload, finder->uploads) {
        g_autofree char *folder =
            finder_role_of(finder, upload) != NULL ? finder_folder_of(finder, upload) : NULL;
        bool keeps_its_place =
            is_in_tree && name_is_taken_loosely(finder->course, path_name(upload->path));
        if (g_strcmp0(folder, other->path) == 0 && !keeps_its_place) {
            take_from_other(finder, chosen, upload);
        }
    }
}

/* All of the home folder, and from the others only what is better. */
static GPtrArray *choose_files(Finder *finder, const char *home) {
    const Candidate *best = finder_best(finder);
    GPtrArray *chosen = files_under(finder, home);
    if (best == NULL) {
        return chosen;
    }

    take_headers_beside(chosen, finder->uploads, home);
    if (!g_str_equal(home, best->path)) {
        take_roles_from(finder, chosen, best, true);
    }
    if (best->set_aside) {
        texts_add(finder->notes, "only %s holds exercises. Check that they are the student's own",
                  best->path);
    }

    int set_aside = 0;
    for (guint i = 1; i < finder->candidates->len; i++) {
        const Candidate *other = g_ptr_array_index(finder->candidates, i);
        const char *why = NULL;
        bool is_in_tree = finder_is_part_of_tree(finder, other);
        if (!is_in_tree && candidates_are_rivals(best, other) &&
            candidates_weigh(best, other, &why) < 0 && (!other->set_aside || set_aside++ == 0)) {
            texts_add(finder->notes, "%s was taken over %s, because %s", shown(best->path),
                      shown(other->path), why);
        }

        if (!other->set_aside) {
            take_roles_from(finder, chosen, other,
                            is_in_tree || (best->has_main && other->is_loose));
        }
    }
    return chosen;
}

/* A section's folder looks like one student who has many copies of the work. */
static void note_crowd(const Finder *finder) {
    int rivals = 0;
    FOR_EACH (Candidate, candidate, finder->candidates) {
        rivals += !candidate->set_aside && !finder_is_part_of_tree(finder, candidate) &&
                  candidates_are_rivals(candidate, finder_best(finder));
    }

    if (rivals >= CROWD) {
        texts_add(finder->notes, "%d folders here hold the same exercises. " CROWD_ADVICE, rivals);
    }
}

/* Damage beside a whole set of exercises is only noted. Otherwise the work may be inside it. */
static bool check_damage(const Finder *finder, GError **error) {
    const Candidate *best = finder_best(finder);
    GPtrArray *notes = finder->notes;
    FOR_EACH (Upload, upload, finder->uploads) {
        const char *name = path_name(upload->path);
        bool matters = best == NULL || best->set_aside || best->started == 0 ||
                       name_is_source(name) || name_role(finder->course, name) != NULL;
        if ((upload->damaged && matters) || (upload->escapes && best == NULL)) {
            return fail_input(error, "%s: %s", shown(upload->path), upload->refusal);
        }
        if ((upload->damaged || upload->escapes) && notes->len < MOST_NOTES) {
            texts_add(notes, "%s" WAS_LEFT_OUT "%s", upload->path, upload->refusal);
        }
    }

    return true;
}

static void note_left_out(const Finder *finder, const Submission *submission,
                          const GPtrArray *chosen) {
    GPtrArray *notes = finder->notes;
    texts_add_all(notes, submission->choices);

    g_autoptr(GPtrArray) roles = submission_roles(finder->course);
    FOR_EACH (char, role, roles) {
        const SubmittedFile *file = submission_file(submission, role);
        if (file->refusal != NULL) {
            texts_add(notes, "%s: %s", file->name, file->refusal);
        }
    }

    FOR_EACH (Upload, upload, chosen) {
        const char *name = path_name(upload->path);
        if (name != upload->path && name_is_near_miss(finder->course, name) &&
            !folder_is_set_aside(upload->path) && notes->len < MOST_NOTES) {
            texts_add(notes, "%s: " NEAR_MISS_ADVICE, upload->path);
        }
    }

    FOR_EACH (char, line, submission->ignored) {
        if (notes->len < MOST_NOTES) {
            texts_add(notes, "%s", line);
        }
    }
}

static bool has_file_named(const Submission *submission, const char *name) {
    bool has = false;
    FOR_EACH_FILE (file, submission->sources) {
        has |= g_ascii_strcasecmp(path_name(file.path), name) == 0;
    }
    return has;
}

static void note_headers_left_out(const Course *course, const Submission *submission,
                                  const GPtrArray *uploads, GPtrArray *notes) {
    int looked_for = 0;
    FOR_EACH (Upload, upload, uploads) {
        const char *name = path_name(upload->path);
        g_autofree char *ending = g_strdup_printf("/%s\"", name);
        g_autofree char *declared =
            name_is_header(name) ? name_declared_folder(course, name) : NULL;
        if (name_is_header(name) && declared == NULL && !name_is_given(course, name) &&
            looked_for++ < MOST_CANDIDATES && notes->len < MOST_NOTES &&
            !has_file_named(submission, name) && submission_mentions(submission, ending)) {
            texts_add(notes,
                      "%s was left out: keep headers beside the .c files, or in a folder there",
                      upload->path);
        }
    }
}

/* A declared file wins over one that had the name already. */
static void declare(const Finder *finder, const char *name, const char *new_name) {
    bool found = false;

    FOR_EACH (Upload, upload, finder->uploads) {
        if (upload_is_named(upload, name)) {
            g_autofree char *old_path = upload->path;
            upload->path = g_strdup_printf("%.*s%s", (int)(path_name(old_path) - old_path),
                                           old_path, new_name);
            upload->rank += G_MAXINT64 / 4;
            found = true;
        }
    }
    texts_add(finder->notes,
              found ? "the staff declared %s to be %s"
                    : "the staff declared %s to be %s, but no file has that name",
              name, new_name);
}

static void declare_all(const Finder *finder, GHashTable *declared) {
    g_autoptr(GList) names =
        declared != NULL ? g_list_sort(g_hash_table_get_keys(declared), (GCompareFunc)strcmp)
                         : NULL;
    for (const GList *name = names; name != NULL; name = name->next) {
        declare(finder, name->data, g_hash_table_lookup(declared, name->data));
    }
    g_ptr_array_sort(finder->uploads, compare_paths);
}

Submission *handin_submission(const Course *course, const Unpacker *unpacker,
                              const GPtrArray *handed_in, GHashTable *declared, GPtrArray *notes,
                              GError **error) {
    g_autoptr(GPtrArray) uploads = uploads_new();
    FOR_EACH (Upload, upload, handed_in) {
        g_ptr_array_add(uploads, upload_renamed(upload, upload->path));
    }

    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(candidate_free);
    Finder finder = {course, uploads, candidates, notes, false};
    if (!open_archives(uploads, unpacker, error)) {
        return NULL;
    }

    declare_all(&finder, declared);
    if (!finder_find_candidates(&finder, error) || !check_damage(&finder, error)) {
        return NULL;
    }
    note_crowd(&finder);

    g_autofree char *home = finder_choose_home(&finder);
    g_autoptr(GPtrArray) chosen = choose_files(&finder, home);
    Submission *submission = submission_assemble(course, home, chosen, error);
    if (submission != NULL) {
        submission->gathered = finder.gathered;
        note_left_out(&finder, submission, chosen);
        note_headers_left_out(course, submission, uploads, notes);
    }
    return submission;
}

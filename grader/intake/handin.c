#include "intake/handin.h"

#include "base/each.h"
#include "base/text.h"
#include "intake/names.h"
#include "intake/uploads.h"
#include "model/row.h"

#include <string.h>

enum { MOST_NESTING = 4, MOST_ENTRIES = 20000, MOST_CANDIDATES = 200, MOST_NOTES = 12, CROWD = 3 };

/* A folder that holds exercises. The fields are the reasons for taking it, weightiest first. */
typedef struct {
    char *path; /* "" or ending in "/" */
    bool set_aside;
    int started;
    gint64 rank;
    bool is_exercises;
    int depth;
    int roles;
} Candidate;

static void candidate_free(void *candidate) {
    g_free(((Candidate *)candidate)->path);
    g_free(candidate);
}

static int compare_paths(const void *left, const void *right) {
    const Upload *a = *(Upload *const *)left;
    const Upload *b = *(Upload *const *)right;
    int order = strcmp(a->path, b->path);
    return order != 0 ? order : (a->rank < b->rank) - (a->rank > b->rank);
}

static bool open_archives(GPtrArray *uploads, GError **error) {
    Allowance allowance = {(gint64)ARCHIVE_MOST_MB << 20, MOST_ENTRIES};
    guint next = 0;
    for (int nesting = 1; next < uploads->len; nesting++) {
        for (guint end = uploads->len; next < end; next++) {
            Upload *upload = g_ptr_array_index(uploads, next);
            g_autoptr(GError) cause = NULL;
            if (!name_is_archive(path_name(upload->path)) || upload->escapes) {
                continue;
            }
            if (nesting > MOST_NESTING) {
                error_set(&cause, ERROR_INPUT, "archives are nested more than %d deep",
                          MOST_NESTING);
            } else if (!uploads_from_handin(uploads, upload, &allowance, &cause) &&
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
    g_ptr_array_sort(uploads, compare_paths);
    return true;
}

static int role_of(const Upload *upload) {
    return upload->escapes ? NO_ROLE : name_role(path_name(upload->path));
}

static char *folder_of(const Upload *upload) {
    return g_strndup(upload->path, (size_t)(path_name(upload->path) - upload->path));
}

/* A clone of the course holds the model solutions, and they must never be taken for the student's.
 */
static bool is_set_aside(const char *folder) {
    return g_regex_match_simple("(^|/)(reference([-_ ][^/]*)?|tests/[^/]+|build|old|backups?)/",
                                folder, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static Candidate *candidate_for(GPtrArray *candidates, const Upload *upload) {
    g_autofree char *folder = folder_of(upload);
    FOR_EACH (Candidate, candidate, candidates) {
        if (g_str_equal(candidate->path, folder)) {
            return candidate;
        }
    }
    Candidate *added = g_new0(Candidate, 1);
    added->set_aside = is_set_aside(folder);
    added->is_exercises = g_str_has_suffix(folder, "exercises/");
    for (const char *at = folder; *at != '\0'; at++) {
        added->depth += *at == '/';
    }
    added->path = g_steal_pointer(&folder);
    g_ptr_array_add(candidates, added);
    return added;
}

/* Negative if `a` is to be taken, and then `why` says why. */
static int weigh(const Candidate *a, const Candidate *b, const char **why) {
    const struct {
        gint64 lead;
        const char *why;
    } reasons[] = {
        {b->set_aside - a->set_aside, "the other is named as the course's or as an old copy"},
        {a->started - b->started, "it holds more exercises that were started"},
        {a->rank - b->rank, "it was uploaded later"},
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
    return weigh(*(Candidate *const *)left, *(Candidate *const *)right, &why);
}

static GPtrArray *find_candidates(const GPtrArray *uploads, GError **error) {
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(candidate_free);
    int seen = 0;
    FOR_EACH (Upload, upload, uploads) {
        int role = role_of(upload);
        if (role == NO_ROLE) {
            continue;
        }
        if (++seen > MOST_CANDIDATES) {
            error_set(error, ERROR_INPUT,
                      "more than %d files are named as exercises. If they are different students', "
                      "run batch on the folder that holds them",
                      MOST_CANDIDATES);
            return NULL;
        }
        if (!upload_load(upload, error)) {
            return NULL;
        }
        Candidate *candidate = candidate_for(candidates, upload);
        bool is_new = (candidate->roles & (int)BIT(role)) == 0;
        candidate->roles |= (int)BIT(role);
        candidate->rank = MAX(candidate->rank, upload->rank);
        candidate->started += is_new && role != ROLE_ANSWERS && upload_is_started(upload);
    }
    g_ptr_array_sort(candidates, compare_candidates);
    return g_steal_pointer(&candidates);
}

static const char *shown(const char *folder) {
    return folder[0] != '\0' ? folder : "the top folder";
}

/* Why a file from another folder is better than the one in hand, or NULL. */
static const char *why_better(const Upload *other, const Upload *held) {
    if (held == NULL) {
        return "has no such file";
    }
    if (upload_is_started(other) && !upload_is_started(held)) {
        return "has only the stub";
    }
    return upload_is_started(other) && other->rank > held->rank ? "was uploaded earlier" : NULL;
}

static void take_from_other(GPtrArray *chosen, const Upload *upload, const char *home,
                            GPtrArray *notes) {
    const Upload *held = NULL;
    FOR_EACH (Upload, taken, chosen) {
        bool is_rival = strchr(taken->path, '/') == NULL && role_of(taken) == role_of(upload);
        held = is_rival && (held == NULL || name_is_exact(taken->path)) ? taken : held;
    }
    const char *why = why_better(upload, held);
    if (why != NULL) {
        g_autofree char *name = g_strdup(held != NULL ? held->path : path_name(upload->path));
        notes_add(notes, "%s was taken, because %s %s", upload->path, shown(home), why);
        g_ptr_array_remove(chosen, (Upload *)held);
        g_ptr_array_add(chosen, upload_renamed(upload, name));
    }
}

/* Uploads of one path stand together, the latest first. Of two entries of one archive, the second
 * is the one that unpacking would leave. */
static GPtrArray *files_under(const GPtrArray *uploads, const char *home, GPtrArray *notes) {
    GPtrArray *chosen = uploads_new();
    FOR_EACH (Upload, upload, uploads) {
        if (upload->escapes || !g_str_has_prefix(upload->path, home)) {
            continue;
        }
        const char *path = upload->path + strlen(home);
        const Upload *last = chosen->len > 0 ? g_ptr_array_index(chosen, chosen->len - 1) : NULL;
        bool repeats = last != NULL && g_str_equal(last->path, path);
        if (repeats && (name_is_source(path) || role_of(upload) != NO_ROLE)) {
            notes_add(notes, "%s was handed in twice, and the later upload was taken", path);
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

/* All of the best folder, and from the others only what is better. */
static GPtrArray *choose_files(const GPtrArray *uploads, const GPtrArray *candidates,
                               GPtrArray *notes) {
    if (candidates->len == 0) {
        return files_under(uploads, "", notes);
    }
    const Candidate *best = g_ptr_array_index(candidates, 0);
    const char *home = best->path;
    GPtrArray *chosen = files_under(uploads, home, notes);
    take_headers_beside(chosen, uploads, home);
    int set_aside = 0;
    FOR_EACH (Candidate, other, candidates) {
        const char *why = NULL;
        if (other == best && best->set_aside) {
            notes_add(notes, "only %s holds exercises. Check that they are the student's own",
                      home);
        } else if (other != best && (other->roles & best->roles) != 0 &&
                   weigh(best, other, &why) < 0 && (!other->set_aside || set_aside++ == 0)) {
            notes_add(notes, "%s was taken over %s, because %s", shown(home), shown(other->path),
                      why);
        }
        FOR_EACH (Upload, upload, uploads) {
            g_autofree char *folder = role_of(upload) != NO_ROLE ? folder_of(upload) : NULL;
            if (other != best && !other->set_aside && g_strcmp0(folder, other->path) == 0) {
                take_from_other(chosen, upload, home, notes);
            }
        }
    }
    return chosen;
}

/* A section's folder looks like one student who has many copies of the work. */
static void note_crowd(const GPtrArray *candidates, GPtrArray *notes) {
    int rivals = 0;
    FOR_EACH (Candidate, candidate, candidates) {
        const Candidate *best = g_ptr_array_index(candidates, 0);
        rivals += !candidate->set_aside && (candidate->roles & best->roles) != 0;
    }
    if (rivals >= CROWD) {
        notes_add(notes,
                  "%d folders here hold the same exercises. If they are different students', "
                  "run batch on the folder that holds them",
                  rivals);
    }
}

/* Damage beside a whole set of exercises is only noted. Otherwise the work may be inside it. */
static bool check_damage(const GPtrArray *uploads, const GPtrArray *candidates, GPtrArray *notes,
                         GError **error) {
    const Candidate *best = candidates->len > 0 ? g_ptr_array_index(candidates, 0) : NULL;
    FOR_EACH (Upload, upload, uploads) {
        const char *name = path_name(upload->path);
        bool matters = best == NULL || best->set_aside || best->started == 0 ||
                       name_is_source(name) || name_role(name) != NO_ROLE;
        if ((upload->damaged && matters) || (upload->escapes && best == NULL)) {
            return fail_input(error, "%s: %s", shown(upload->path), upload->refusal);
        }
        if ((upload->damaged || upload->escapes) && notes->len < MOST_NOTES) {
            notes_add(notes, "%s was left out: %s", upload->path, upload->refusal);
        }
    }
    return true;
}

static void note_left_out(const Submission *submission, const GPtrArray *chosen, GPtrArray *notes) {
    for (int role = 0; role < ROLE_COUNT; role++) {
        const SubmittedFile *file =
            role == ROLE_ANSWERS ? &submission->answers : &submission->exercises[role];
        if (file->refusal != NULL) {
            notes_add(notes, "%s: %s", file->name, file->refusal);
        }
    }
    FOR_EACH (Upload, upload, chosen) {
        const char *name = path_name(upload->path);
        if (name != upload->path && name_is_near_miss(name) && !is_set_aside(upload->path) &&
            notes->len < MOST_NOTES) {
            notes_add(notes, "%s: " NEAR_MISS_ADVICE, upload->path);
        }
    }
    FOR_EACH (char, line, submission->ignored) {
        if (notes->len < MOST_NOTES) {
            notes_add(notes, "%s", line);
        }
    }
}

static gboolean has_name(void *path, void *bytes G_GNUC_UNUSED, void *name) {
    return g_ascii_strcasecmp(path_name(path), name) == 0;
}

static void note_headers_left_out(const Submission *submission, const GPtrArray *uploads,
                                  GPtrArray *notes) {
    int looked_for = 0;
    FOR_EACH (Upload, upload, uploads) {
        const char *name = path_name(upload->path);
        g_autofree char *ending = g_strdup_printf("/%s\"", name);
        if (name_has_extension(name, "h") && looked_for++ < MOST_CANDIDATES &&
            notes->len < MOST_NOTES &&
            g_hash_table_find(submission->sources, has_name, (char *)name) == NULL &&
            submission_mentions(submission, ending)) {
            notes_add(notes,
                      "%s was left out: keep headers beside the .c files, or in a folder there",
                      upload->path);
        }
    }
}

Submission *handin_submission(const Handin *handin, const char *label, GPtrArray *notes,
                              GError **error) {
    g_autoptr(GPtrArray) uploads = uploads_new();
    FOR_EACH (Upload, upload, handin->uploads) {
        g_ptr_array_add(uploads, upload_renamed(upload, upload->path));
    }
    g_autoptr(GPtrArray) candidates =
        open_archives(uploads, error) ? find_candidates(uploads, error) : NULL;
    if (candidates == NULL || !check_damage(uploads, candidates, notes, error)) {
        return NULL;
    }
    note_crowd(candidates, notes);
    g_autoptr(GPtrArray) chosen = choose_files(uploads, candidates, notes);
    const char *home = candidates->len > 0 ? ((Candidate *)candidates->pdata[0])->path : "";
    Submission *submission = submission_assemble(label != NULL ? label : home, chosen, error);
    if (submission != NULL) {
        note_left_out(submission, chosen, notes);
        note_headers_left_out(submission, uploads, notes);
    }
    return submission;
}

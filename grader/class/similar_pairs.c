/* A passage weighs less the more students have it, and nothing if the stub does. A file's score is
 * the weight that it shares with the other, as a share of the two files' geometric mean. */
#include "class/similar_pairs.h"

#include "base/c_tokens.h"
#include "base/each.h"
#include "base/text.h"
#include "class/row.h"
#include "class/similar_passages.h"

#include <math.h>

/* A passage that more have, or most of the class, is common knowledge. This bounds the work for
 * each, too. */
enum { MOST_HOLDERS = 40 };

/* A file with fewer passages beyond the stub's may be the same by chance. */
enum { LEAST_OWN_PASSAGES = 25, LEAST_IN_A_GROUP = 3 };

/* Added to each file's weight, so that two short and plain ones do not match by chance. */
#define LEAST_WEIGHT 15.0
#define LEAST_SCORE 0.25

#define LEAST_OF_REFERENCE 0.8

/* Against a run of tokens. Only statements survive reordering. */
#define STATEMENT_WEIGHT 15.0

/* Of the scenarios on which two programs go wrong alike, so many make a pair by themselves. */
enum { TELLING_RUNS = 3 };

typedef struct {
    guint64 hash;
    guint author;
} Holding;

typedef struct {
    Ranking *ranking;
    GHashTable *by_authors; /* two authors' numbers, as one, to their Pair */
} Ranker;

static void pair_free(void *data) {
    Pair *pair = data;
    g_ptr_array_unref(pair->files);
    g_ptr_array_unref(pair->same_wrong_visits);
    g_free(pair);
}

static Pair *add_pair(GPtrArray *list, const Author *first, const Author *second) {
    Pair *pair = g_new(Pair, 1);
    *pair = (Pair){first, second, 0, g_ptr_array_new_with_free_func(g_free), texts_new()};
    g_ptr_array_add(list, pair);
    return pair;
}

/* `first` comes before `second`, which is the count of authors for the reference. */
static Pair *pair_of(const Ranker *ranker, guint first, guint second, bool adds) {
    const GPtrArray *authors = ranker->ranking->authors;
    void *key = GSIZE_TO_POINTER((gsize)first * (authors->len + 1) + second);
    const Author *one = g_ptr_array_index(authors, first);
    const Author *other = second < authors->len ? g_ptr_array_index(authors, second) : NULL;

    if (adds && one->earlier == NULL && !g_hash_table_contains(ranker->by_authors, key)) {
        GPtrArray *list = ranker->ranking->reference_pairs;
        if (other != NULL) {
            list = other->earlier != NULL ? ranker->ranking->earlier_pairs : ranker->ranking->pairs;
        }
        g_hash_table_insert(ranker->by_authors, key, add_pair(list, one, other));
    }
    return g_hash_table_lookup(ranker->by_authors, key);
}

static void note_likeness(const Ranker *ranker, guint first, guint second, Likeness likeness) {
    Pair *pair = likeness.score >= LEAST_SCORE ? pair_of(ranker, first, second, true) : NULL;
    if (pair != NULL) {
        pair->score = fmax(pair->score, likeness.score);
        g_ptr_array_add(pair->files, g_memdup2(&likeness, sizeof likeness));
    }
}

/* The hashes of a source's passages, which may be NULL, but for those in `except`. */
static GHashTable *hashes_of(const Ranking *ranking, GBytes *source, GHashTable *except) {
    GHashTable *hashes = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) passages = source != NULL ? passages_of(source, ranking->fixed_words) : NULL;

    for (guint i = 0; passages != NULL && i < passages->len; i++) {
        void *hash = GSIZE_TO_POINTER(g_array_index(passages, Passage, i).hash);
        if (except == NULL || !g_hash_table_contains(except, hash)) {
            g_hash_table_add(hashes, hash);
        }
    }
    return hashes;
}

static GHashTable *stub_hashes(const Ranking *ranking, const Exercise *exercise) {
    g_autoptr(GBytes) stub = course_source(exercise, "exercises");
    return hashes_of(ranking, stub, NULL);
}

/* Equal for files that differ in nothing but layout and comments. */
static char *signature_of(GBytes *source) {
    g_autoptr(GArray) tokens = c_tokens(source);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);

    for (guint i = 0; i < tokens->len; i++) {
        const CToken *token = &g_array_index(tokens, CToken, i);
        g_checksum_update(sum, (const guchar *)token->text, token->length);
        g_checksum_update(sum, (const guchar *)" ", 1);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void group_free(void *group) {
    g_ptr_array_unref(((Twins *)group)->members);
    g_free(group);
}

/* Returns the authors whose file the first of their group stands for. A file that most of the
 * class has was given to them, and makes no group. */
static GHashTable *find_twins(const Ranker *ranker, const Exercise *exercise,
                              const char **signatures) {
    const Ranking *ranking = ranker->ranking;
    g_autoptr(GHashTable) in_stub = stub_hashes(ranking, exercise);
    g_autoptr(GHashTable) by_signature = lists_by_text();
    GHashTable *stood_for = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < ranking->authors->len; i++) {
        Author *author = g_ptr_array_index(ranking->authors, i);
        g_autoptr(GBytes) source = author_source(author, exercise);
        g_autoptr(GHashTable) own = hashes_of(ranking, source, in_stub);
        g_autofree char *signature =
            g_hash_table_size(own) >= LEAST_OWN_PASSAGES ? signature_of(source) : g_strdup("");
        signatures[i] = g_intern_string(signature);
        list_under(by_signature, author->earlier == NULL ? signature : "", author);
    }

    for (guint i = 0; i < ranking->authors->len; i++) {
        GPtrArray *members = g_hash_table_lookup(by_signature, signatures[i]);
        if (members == NULL || members->len < LEAST_IN_A_GROUP ||
            members->len > ranking->authors->len / 2) {
            continue;
        }

        Author *author = g_ptr_array_index(ranking->authors, i);
        if (author == g_ptr_array_index(members, 0)) {
            g_ptr_array_add(ranking->groups,
                            g_memdup2(&(Twins){exercise, g_ptr_array_ref(members)}, sizeof(Twins)));
        } else if (author->earlier == NULL) {
            g_hash_table_add(stood_for, author);
        }
    }
    return stood_for;
}

/* Many may have copied the reference, so how rare a passage is does not count against it. */
static GArray *gather_holdings(const Ranker *ranker, const Exercise *exercise,
                               GHashTable *stood_for) {
    const Ranking *ranking = ranker->ranking;
    g_autoptr(GHashTable) in_stub = stub_hashes(ranking, exercise);
    g_autoptr(GBytes) reference = course_source(exercise, "reference");
    g_autoptr(GHashTable) in_reference = hashes_of(ranking, reference, in_stub);
    GArray *holdings = g_array_new(FALSE, FALSE, sizeof(Holding));

    for (guint author = 0; author < ranking->authors->len; author++) {
        g_autoptr(GBytes) source =
            author_source(g_ptr_array_index(ranking->authors, author), exercise);
        g_autoptr(GHashTable) hashes = hashes_of(ranking, source, in_stub);
        g_autoptr(GList) list = g_hash_table_get_keys(hashes);
        int from_reference = 0;

        for (const GList *hash = list; hash != NULL; hash = hash->next) {
            Holding holding = {GPOINTER_TO_SIZE(hash->data), author};
            g_array_append_vals(holdings, &holding,
                                !g_hash_table_contains(stood_for, ranking->authors->pdata[author]));
            from_reference += g_hash_table_contains(in_reference, hash->data);
        }

        double share = from_reference / (g_hash_table_size(in_reference) + LEAST_WEIGHT);
        if (share >= LEAST_OF_REFERENCE) {
            note_likeness(ranker, author, ranking->authors->len,
                          (Likeness){exercise, share, false});
        }
    }
    return holdings;
}

static int compare_holdings(const void *left, const void *right) {
    const Holding *a = left;
    const Holding *b = right;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
                              : (int)a->author - (int)b->author;
}

/* Where the run of holdings with the hash of the one at `first` ends. */
static guint end_of_run(const GArray *holdings, guint first) {
    guint end = first;
    while (end < holdings->len && g_array_index(holdings, Holding, end).hash ==
                                      g_array_index(holdings, Holding, first).hash) {
        end++;
    }
    return end;
}

static double weight_of(guint64 hash, guint holders) {
    return (hash_is_of_statement(hash) ? STATEMENT_WEIGHT : 1) / MAX(holders - 1, 1);
}

/* One passage of an author's: the holdings after theirs, up to `end`, have it too. */
typedef struct {
    guint own;
    guint end;
    double weight;
} Stake;

static void compare_with_later(const Ranker *ranker, const Exercise *exercise,
                               const GArray *holdings, const GArray *stakes, const double *weights,
                               const char **signatures) {
    guint count = ranker->ranking->authors->len;
    g_autofree double *shared = g_new0(double, count);
    guint author = 0;

    for (guint i = 0; i < stakes->len; i++) {
        Stake stake = g_array_index(stakes, Stake, i);
        author = g_array_index(holdings, Holding, stake.own).author;
        for (guint other = stake.own + 1; other < stake.end; other++) {
            shared[g_array_index(holdings, Holding, other).author] += stake.weight;
        }
    }

    for (guint other = author + 1; stakes->len > 0 && other < count; other++) {
        double score = shared[other] / (sqrt(weights[author] * weights[other]) + LEAST_WEIGHT);
        bool is_identical = shared[other] > 0 && g_strcmp0(signatures[author], "") != 0 &&
                            signatures[author] == signatures[other];
        note_likeness(ranker, author, other,
                      (Likeness){exercise, is_identical ? 1 : score, is_identical});
    }
}

static void compare_files(const Ranker *ranker, const Exercise *exercise) {
    guint count = ranker->ranking->authors->len;
    guint most_holders = CLAMP(count / 2, 2, MOST_HOLDERS);
    g_autofree const char **signatures = g_new0(const char *, count);
    g_autoptr(GHashTable) stood_for = find_twins(ranker, exercise, signatures);
    g_autoptr(GArray) holdings = gather_holdings(ranker, exercise, stood_for);
    g_autofree double *weights = g_new0(double, count);
    g_autoptr(GPtrArray) stakes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    while (stakes->len < count) {
        g_ptr_array_add(stakes, g_array_new(FALSE, FALSE, sizeof(Stake)));
    }

    g_array_sort(holdings, compare_holdings);
    for (guint first = 0, end = 0; first < holdings->len; first = end) {
        guint64 hash = g_array_index(holdings, Holding, first).hash;
        end = end_of_run(holdings, first);
        if (hash_is_of_statement(hash) && end - first > MAX(count / 4, 4)) {
            g_hash_table_add(ranker->ranking->commonplaces, GSIZE_TO_POINTER(hash));
        }
        for (guint own = first; own < end && end - first <= most_holders; own++) {
            guint author = g_array_index(holdings, Holding, own).author;
            Stake stake = {own, end, weight_of(hash, end - first)};
            weights[author] += stake.weight;
            g_array_append_vals(g_ptr_array_index(stakes, author), &stake, own + 1 < end);
        }
    }

    FOR_EACH (GArray, own_stakes, stakes) {
        compare_with_later(ranker, exercise, holdings, own_stakes, weights, signatures);
    }
}

/* Each wrong run to the numbers of the authors who have it. */
static GHashTable *holders_of_wrong_runs(const GPtrArray *authors) {
    GHashTable *holders = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);

    for (guint number = 0; number < authors->len; number++) {
        FOR_EACH (char, run, ((const Author *)g_ptr_array_index(authors, number))->wrong_runs) {
            if (!g_hash_table_contains(holders, run)) {
                g_hash_table_insert(holders, run, ints_new());
            }
            ints_add(g_hash_table_lookup(holders, run), (int)number);
        }
    }
    return holders;
}

/* A classic mistake gives many students the same visits, so only a run that few have counts. */
static void compare_wrong_runs(const Ranker *ranker) {
    const GPtrArray *authors = ranker->ranking->authors;
    g_autoptr(GHashTable) holders = holders_of_wrong_runs(authors);
    int rare = CLAMP((int)authors->len / 100 + 2, 2, 5);

    for (guint number = 0; number < authors->len; number++) {
        FOR_EACH (char, run, ((const Author *)g_ptr_array_index(authors, number))->wrong_runs) {
            const GArray *numbers = g_hash_table_lookup(holders, run);
            for (int i = 0; ints_count(numbers) <= rare && i < ints_count(numbers); i++) {
                Pair *pair = ints_at(numbers, i) > (int)number
                                 ? pair_of(ranker, number, (guint)ints_at(numbers, i), true)
                                 : NULL;
                if (pair != NULL) {
                    texts_add(pair->same_wrong_visits, "%.*s", (int)strcspn(run, "\t"), run);
                }
            }
        }
    }
}

static int compare_likenesses(const void *left, const void *right) {
    double lead = (*(Likeness *const *)right)->score - (*(Likeness *const *)left)->score;
    return (lead > 0) - (lead < 0);
}

static int compare_pairs(const void *left, const void *right) {
    const Pair *a = *(Pair *const *)left;
    const Pair *b = *(Pair *const *)right;
    return a->score != b->score ? (b->score > a->score) - (b->score < a->score)
                                : (int)b->same_wrong_visits->len - (int)a->same_wrong_visits->len;
}

static int compare_groups(const void *left, const void *right) {
    return (int)(*(Twins *const *)right)->members->len - (int)(*(Twins *const *)left)->members->len;
}

static void keep_first(GPtrArray *pairs, int most) {
    g_ptr_array_sort(pairs, compare_pairs);

    guint kept = 0;
    while (kept < MIN(pairs->len, (guint)most)) {
        Pair *pair = g_ptr_array_index(pairs, kept);
        if (pair->score == 0 && pair->same_wrong_visits->len < TELLING_RUNS) {
            break;
        }
        g_ptr_array_sort(pair->files, compare_likenesses);
        kept++;
    }
    g_ptr_array_set_size(pairs, (int)kept);
}

Ranking *ranking_new(const Course *course, const GPtrArray *authors, int most) {
    Ranking *ranking = g_new(Ranking, 1);
    *ranking = (Ranking){course,
                         authors,
                         fixed_words_new(course->headers),
                         g_hash_table_new(NULL, NULL),
                         g_ptr_array_new_with_free_func(pair_free),
                         g_ptr_array_new_with_free_func(pair_free),
                         g_ptr_array_new_with_free_func(pair_free),
                         g_ptr_array_new_with_free_func(group_free)};

    g_autoptr(GHashTable) by_authors = g_hash_table_new(NULL, NULL);
    Ranker ranker = {ranking, by_authors};
    FOR_EACH (Exercise, exercise, course->exercises) {
        compare_files(&ranker, exercise);
    }
    compare_wrong_runs(&ranker);

    g_ptr_array_sort(ranking->groups, compare_groups);
    keep_first(ranking->pairs, most);
    keep_first(ranking->earlier_pairs, most);
    keep_first(ranking->reference_pairs, most);
    return ranking;
}

void ranking_free(Ranking *ranking) {
    g_hash_table_unref(ranking->fixed_words);
    g_hash_table_unref(ranking->commonplaces);
    g_ptr_array_unref(ranking->groups);
    g_ptr_array_unref(ranking->pairs);
    g_ptr_array_unref(ranking->earlier_pairs);
    g_ptr_array_unref(ranking->reference_pairs);
    g_free(ranking);
}

GHashTable *ranking_shared_lines(const Ranking *ranking, const Exercise *exercise, GBytes *source,
                                 GBytes *other) {
    g_autoptr(GHashTable) in_stub = stub_hashes(ranking, exercise);
    g_autoptr(GHashTable) in_other = hashes_of(ranking, other, in_stub);
    g_autoptr(GArray) passages = passages_of(source, ranking->fixed_words);
    GHashTable *lines = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < passages->len; i++) {
        Passage passage = g_array_index(passages, Passage, i);
        void *hash = GSIZE_TO_POINTER(passage.hash);
        bool is_shared = hash_is_of_statement(passage.hash) &&
                         g_hash_table_contains(in_other, hash) &&
                         !g_hash_table_contains(ranking->commonplaces, hash);
        for (int line = passage.first_line; is_shared && line <= passage.last_line; line++) {
            g_hash_table_add(lines, GINT_TO_POINTER(line));
        }
    }
    return lines;
}

/* Combines the corpus's mistakes, to check their names and their prices. With a seed as its
 * argument it tries every pair and a sample of triples; with none, a few pairs. */
#include "base/text.h"
#include "model/lessons.h"
#include "support/corpus.h"

enum { FEW_PAIRS = 16, FEW_TRIPLES = 4, SOME_TRIPLES = 60, MOST_MIXED = 3 };

static guint32 seed = 1;
static bool tries_all;

typedef struct {
    Flaw *flaws[MOST_MIXED];
    int count;
} Mix;

typedef struct {
    int tried;
    int all_named;
    int one_named;
    int misnamed;
    int worse_when_mended;
} Tally;

/* A mistake in logic has a price of its own. The other ids are symptoms, faults in memory, or a
 * limit that was measured. */
static bool is_a_name(const char *id) {
    return lesson_severity(id) > SEVERITY_NONE && !g_str_equal(id, "size-limit");
}

static GPtrArray *flaws_of_searches(void) {
    GPtrArray *all = flaws_of_patches();
    GPtrArray *flaws = new_list();
    FOR_EACH (Flaw, flaw, all) {
        if (is_a_name(flaw->id) && maps_of(preset(flaw->exercise)) != NULL) {
            g_ptr_array_add(flaws, flaw);
        }
    }
    return flaws;
}

/* NULL if the patches clash. */
static json_t *grade_mix(Mix mix, const char *option) {
    const char *exercise = mix.flaws[0]->exercise;
    const char *source = read_file(mix.flaws[0]->base);
    for (int i = 0; i < mix.count && source != NULL; i++) {
        source = source_with(source, mix.flaws[i]);
    }
    if (source == NULL) {
        return NULL;
    }

    const char *folder = new_folder();
    write_file(folder, text("%s.c", exercise), source);
    json_t *graded =
        exercise_in(GRADE(folder, "--only", exercise, "--no-memcheck", option), exercise);
    return g_str_equal(string_at(graded, "status"), "not-compiled") ? NULL : graded;
}

static json_t *graded_alone(Flaw *flaw) {
    static GHashTable *known;
    if (known == NULL) {
        known = keep(g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    }
    if (!g_hash_table_contains(known, flaw)) {
        g_hash_table_insert(known, flaw, grade_mix((Mix){{flaw}, 1}, "--no-explain"));
    }
    return g_hash_table_lookup(known, flaw);
}

static json_t *graded_without(Mix mix, int mended) {
    mix.flaws[mended] = mix.flaws[--mix.count];
    return mix.count == 1 ? graded_alone(mix.flaws[0]) : grade_mix(mix, "--no-explain");
}

static bool is_in(Mix mix, const char *id) {
    for (int i = 0; i < mix.count; i++) {
        if (g_str_equal(mix.flaws[i]->id, id)) {
            return true;
        }
    }
    return false;
}

static char *label_of(Mix mix) {
    char *label = text("%s:", mix.flaws[0]->base);
    for (int i = 0; i < mix.count; i++) {
        label = text("%s %s", label, mix.flaws[i]->id);
    }
    return label;
}

/* Returns whether every mistake shows: mending it changes what the program does. */
static bool check_prices(Mix mix, json_t *graded, Tally *tally) {
    bool all_show = true;
    for (int i = 0; i < mix.count; i++) {
        json_t *mended = graded_without(mix, i);
        if (mended == NULL) {
            return false;
        }

        /* Of three mistakes, one may keep another from ever running. */
        bool is_comparable = mix.count == 2 || fails_no_new_case(graded, mended);
        if (is_comparable && int_at(mended, "score") < int_at(graded, "score")) {
            tally->worse_when_mended++;
            print_message("%s scores %d, and %d without %s\n", label_of(mix),
                          int_at(graded, "score"), int_at(mended, "score"), mix.flaws[i]->id);
        }
        all_show &=
            !json_equal(json_object_get(mended, "scenarios"), json_object_get(graded, "scenarios"));
    }
    return all_show;
}

static void try_mix(Mix mix, Tally *tally) {
    json_t *graded = grade_mix(mix, NULL);
    if (graded == NULL) {
        return;
    }

    assert_losses_add_up(graded);
    GPtrArray *ids = finding_ids(graded);
    int named = 0;
    FOR_EACH (char, id, ids) {
        if (is_a_name(id) && !is_in(mix, id)) {
            tally->misnamed++;
            print_message("%s is called %s\n", label_of(mix), id);
        }
        named += is_in(mix, id);
    }

    if (check_prices(mix, graded, tally)) {
        tally->tried++;
        tally->all_named += named == mix.count;
        tally->one_named += named > 0;
        if (named == 0) {
            print_message("%s gets no name\n", label_of(mix));
        }
    }
}

static bool can_join(Mix mix, const Flaw *flaw) {
    return g_str_equal(mix.flaws[0]->base, flaw->base) && !is_in(mix, flaw->id);
}

static Mix random_mix(GRand *random, const GPtrArray *flaws, int count) {
    Mix mix = {0};
    while (mix.count < count) {
        Flaw *flaw = g_ptr_array_index(flaws, g_rand_int_range(random, 0, (int)flaws->len));
        mix.count = mix.count == 0 || can_join(mix, flaw) ? mix.count : 0;
        mix.flaws[mix.count++] = flaw;
    }
    return mix;
}

static Tally try_sample(int count, int wanted) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GPtrArray *flaws = flaws_of_searches();
    Tally tally = {0};
    while (tally.tried < wanted) {
        try_mix(random_mix(random, flaws, count), &tally);
    }
    return tally;
}

static Tally try_every_pair(void) {
    GPtrArray *flaws = flaws_of_searches();
    Tally tally = {0};
    FOR_EACH (Flaw, first, flaws) {
        FOR_EACH (Flaw, second, flaws) {
            if (strcmp(first->id, second->id) < 0 && can_join((Mix){{first}, 1}, second)) {
                try_mix((Mix){{first, second}, 2}, &tally);
            }
        }
    }
    return tally;
}

static void report(const char *what, Tally tally) {
    print_message("%d %s: %d get every name, and %d at least one\n", tally.tried, what,
                  tally.all_named, tally.one_named);
}

TEST(two_mistakes_get_both_names_and_cost_no_less_than_one) {
    Tally pairs = tries_all ? try_every_pair() : try_sample(2, FEW_PAIRS);
    report("pairs", pairs);
    assert_int_equal(pairs.misnamed, 0);
    assert_int_equal(pairs.worse_when_mended, 0);
    assert_true(is_share_of(pairs.all_named, pairs.tried, tries_all ? 85 : 70));
    assert_true(is_share_of(pairs.one_named, pairs.tried, tries_all ? 97 : 90));
}

TEST(three_mistakes_get_no_name_that_they_do_not_deserve) {
    Tally triples = try_sample(3, tries_all ? SOME_TRIPLES : FEW_TRIPLES);
    report("triples", triples);
    assert_int_equal(triples.misnamed, 0);
    assert_int_equal(triples.worse_when_mended, 0);
    assert_int_equal(triples.one_named, triples.tried);
    assert_true(is_share_of(triples.all_named, triples.tried, tries_all ? 70 : 50));
}

int main(int count, char **arguments) {
    tries_all = count > 1;
    seed = tries_all ? (guint32)strtoul(arguments[1], NULL, 10) : seed;

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_mistakes_get_both_names_and_cost_no_less_than_one),
        cmocka_unit_test(three_mistakes_get_no_name_that_they_do_not_deserve),
    };
    cmocka_set_test_filter(count > 2 ? arguments[2] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}

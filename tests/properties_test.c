/* What must never move a mark, and what must never lower one. With a seed as its argument it tries
 * the whole corpus; with none, a sample. */
#include "base/each.h"
#include "support/corpus.h"

enum { FEW_PROGRAMS = 16, FEW_MIXES = 6, MANY_MIXES = 120, MOST_MIXED = 3 };

static bool tries_all;
static GRand *random_numbers;

/* The same programs for each property, so that they are graded as they stand only once. */
static GPtrArray *samples;
static GPtrArray *as_they_stand;

static int grade_as_they_stand(void **state G_GNUC_UNUSED) {
    samples = some_of(wrong_samples(), tries_all ? G_MAXUINT : FEW_PROGRAMS, random_numbers);
    as_they_stand = grade_samples(samples, ".", "--no-explain");
    return 0;
}

static void assert_same_scores(const GPtrArray *graded, const char *change) {
    int moved = 0;
    for (guint i = 0; i < samples->len; i++) {
        int before = int_at(as_they_stand->pdata[i], "score");
        int after = int_at(graded->pdata[i], "score");
        if (before != after) {
            print_message("%s: %d, and %d %s\n", ((Sample *)samples->pdata[i])->label, before,
                          after, change);
            moved++;
        }
    }
    assert_int_equal(moved, 0);
}

static char *with_pattern(const char *source, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return keep(g_regex_replace(regex, source, -1, 0, replacement, 0, NULL), g_free);
}

static void add_unused_global(Sample *sample) {
    sample->source =
        text("%s\nint never_used[300];\nstatic double nor_this = 1;\n", sample->source);
}

static void add_unused_helper(Sample *sample) {
    sample->source = text("%s\nstatic int never_called(int n) { int all[n]; return all[0] = n; }\n",
                          sample->source);
}

static void add_abandoned_attempt(Sample *sample) {
    sample->source =
        text("%s\n#if 0\nvoid first_attempt(int n) {\n    while (n) {\n#endif\n", sample->source);
}

static void respell_loops(Sample *sample) {
    const char *source = with_pattern(sample->source, "^( *)for \\(;;\\)", "\\1while(1)");
    sample->source =
        with_pattern(source, "^( *)while \\(([^;]*?)\\)( \\{)?$", "\\1for (; \\2;)\\3");
}

static void move_to_header(Sample *sample) {
    sample->header = sample->source;
    sample->source = text("#include \"%s_own.h\"\n", sample->exercise);
}

/* Each program is given a random half of the rewrites, and then the other half. */
TEST(a_harmless_rewrite_moves_no_score) {
    void (*const rewrites[])(Sample *) = {add_unused_global, add_unused_helper,
                                          add_abandoned_attempt, respell_loops, move_to_header};
    GPtrArray *halves[] = {new_list(), new_list()};

    FOR_EACH (Sample, sample, samples) {
        Sample *copies[] = {keep(g_memdup2(sample, sizeof *sample), g_free),
                            keep(g_memdup2(sample, sizeof *sample), g_free)};
        for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++) {
            rewrites[i](copies[g_rand_boolean(random_numbers)]);
        }
        g_ptr_array_add(halves[0], copies[0]);
        g_ptr_array_add(halves[1], copies[1]);
    }

    assert_same_scores(grade_samples(halves[0], ".", "--no-explain"), "rewritten");
    assert_same_scores(grade_samples(halves[1], ".", "--no-explain"), "rewritten");
}

TEST(explaining_moves_no_score) {
    GPtrArray *explained = grade_samples(samples, ".", NULL);
    assert_same_scores(explained, "explained");

    int with_a_line = 0;
    for (guint i = 0; i < samples->len; i++) {
        assert_losses_add_up(explained->pdata[i]);
        assert_losses_add_up(as_they_stand->pdata[i]);
        assert_lacks(json_text(as_they_stand->pdata[i]), "\"change\":");
        assert_lacks(json_text(as_they_stand->pdata[i]), "\"variables\":");
        with_a_line += contains(json_text(explained->pdata[i]), "\"change\":");
    }
    assert_true(with_a_line > 0);
}

TEST(shuffling_the_scenarios_moves_no_score) {
    char *course = copy_of_course();
    GPtrArray *files = files_matching(text("%s/scenarios/*.yaml", course));
    FOR_EACH (char, file, files) {
        char *renamed = text("%s/scenarios/%08x.yaml", course, g_rand_int(random_numbers));
        assert_int_equal(rename(file, renamed), 0);
    }
    assert_same_scores(grade_samples(samples, course, "--no-explain"), "shuffled");
}

/* Mistakes that can be made in a search of any style: each is what a wrapper round it does. */
static const char *const WRAPPED_MISTAKES[] = {
    "Path path = INNER; void *volatile lost = __builtin_malloc(8); lost = 0; return path;",
    "char *volatile row = __builtin_malloc(3); row[3] = 0; __builtin_free(row); return INNER;",
    "return start == goal ? NO_PATH : INNER;",
    "Path path = INNER; if (path.length == 0) __builtin_trap(); return path;",
    "if (graph_node_count(graph) > 500) return NO_PATH; return INNER;",
    "if (graph_node_count(graph) % 7 == 3) return NO_PATH; return INNER;",
    "graph_visit(graph, start); return INNER;",
    "Path path = INNER; if (path.length > 3) path.length--; return path;",
};

/* The programs that one correct program gives: one for each subset of its mistakes. */
typedef struct {
    const char *base;
    const Flaw *flaws[MOST_MIXED];    /* Where one of these is NULL, */
    const char *wrappers[MOST_MIXED]; /* the mistake is this. */
} Mix;

static const char *wrapped(const char *source, const char *search, const char *body, int number) {
    const char *inner = text("inner_%d(", number);
    return text("%s\nPath %s(const Graph *graph, Node start, Node goal) { %s }\n",
                with_pattern(source, text("\\b%s\\(", search), inner), search,
                replaced(body, "INNER", text("%sgraph, start, goal)", inner)));
}

/* NULL if two of them clash. */
static Sample *sample_of(const Mix *mix, unsigned subset) {
    Sample *sample = sample_new(mix->base, mix->base, read_file(mix->base));

    for (int i = 0; i < MOST_MIXED && sample->source != NULL; i++) {
        const Flaw *flaw = mix->flaws[i];
        if ((subset & BIT(i)) != 0 && flaw != NULL) {
            sample->label = text("%s + %s", sample->label, flaw->label);
            sample->source = source_with(sample->source, flaw);
        }
    }
    for (int i = 0; i < MOST_MIXED && sample->source != NULL; i++) {
        if ((subset & BIT(i)) != 0 && mix->wrappers[i] != NULL) {
            sample->label = text("%s + {%s}", sample->label, mix->wrappers[i]);
            sample->source = wrapped(sample->source, sample->exercise, mix->wrappers[i], i);
        }
    }
    return sample->source != NULL ? sample : NULL;
}

/* It takes what other flaws there are for the first one's program, and fills up with wrappers. */
static Mix random_mix(const GPtrArray *flaws) {
    const Flaw *first = some_of(flaws, 1, random_numbers)->pdata[0];
    bool can_wrap = maps_of(preset(first->exercise)) != NULL;
    GPtrArray *others = new_list();
    FOR_EACH (Flaw, flaw, flaws) {
        if (flaw != first && g_str_equal(flaw->base, first->base)) {
            g_ptr_array_add(others, flaw);
        }
    }

    guint wanted = can_wrap ? (guint)g_rand_int_range(random_numbers, 1, MOST_MIXED) : 2;
    others = some_of(others, wanted, random_numbers);
    Mix mix = {first->base, {first}, {NULL}};
    for (guint i = 1; i < MOST_MIXED; i++) {
        int any = g_rand_int_range(random_numbers, 0, G_N_ELEMENTS(WRAPPED_MISTAKES));
        mix.flaws[i] = i <= others->len ? others->pdata[i - 1] : NULL;
        mix.wrappers[i] = mix.flaws[i] == NULL && can_wrap ? WRAPPED_MISTAKES[any] : NULL;
    }
    return mix;
}

enum { SUBSETS = (1 << MOST_MIXED) - 1 }; /* that are not empty */

/* Each mix gives SUBSETS programs in a row, and the subset of each is its place among them, from 1.
 */
static GPtrArray *mixed_samples(guint count) {
    GPtrArray *flaws = flaws_of_patches();
    GPtrArray *mixed = new_list();
    g_ptr_array_extend(flaws, flaws_of_slips(), NULL, NULL);

    while (mixed->len < count * SUBSETS) {
        Mix mix = random_mix(flaws);
        GPtrArray *subsets = new_list();
        for (unsigned subset = 1; subset <= SUBSETS; subset++) {
            g_ptr_array_add(subsets, sample_of(&mix, subset));
        }

        bool is_a_mix = mix.flaws[1] != NULL || mix.wrappers[1] != NULL;
        if (is_a_mix && !g_ptr_array_find(subsets, NULL, NULL)) {
            g_ptr_array_extend(mixed, subsets, NULL, NULL);
        }
    }
    return mixed;
}

TEST(mending_a_mistake_lowers_no_score_unless_a_new_case_fails) {
    GPtrArray *mixed = mixed_samples(tries_all ? MANY_MIXES : FEW_MIXES);
    GPtrArray *graded = grade_samples(mixed, ".", "--no-explain");
    int compared = 0;
    int lowered = 0;

    for (guint i = 0; i < mixed->len; i++) {
        unsigned subset = i % SUBSETS + 1;
        for (int mistake = 0; mistake < MOST_MIXED; mistake++) {
            if ((subset & BIT(mistake)) == 0 || subset == BIT(mistake)) {
                continue;
            }

            guint mended = i - BIT(mistake);
            int before = int_at(graded->pdata[i], "score");
            int after = int_at(graded->pdata[mended], "score");
            bool is_comparable = fails_no_new_case(graded->pdata[i], graded->pdata[mended]);
            compared += is_comparable;
            if (is_comparable && after < before) {
                print_message("%d for %s\n%d for %s\n\n", before,
                              ((Sample *)mixed->pdata[i])->label, after,
                              ((Sample *)mixed->pdata[mended])->label);
                lowered++;
            }
        }
    }

    print_message("%d mends fail no new case, and %d of them lower the score\n", compared, lowered);
    assert_true(compared >= (int)mixed->len / 2);
    assert_int_equal(lowered, 0);
}

int main(int count, char **arguments) {
    tries_all = count > 1;
    g_autoptr(GRand) seeded = random_numbers =
        g_rand_new_with_seed(tries_all ? (guint32)strtoul(arguments[1], NULL, 10) : 1);
    if (count > 2) {
        cmocka_set_test_filter(arguments[2]);
    }

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_harmless_rewrite_moves_no_score),
        cmocka_unit_test(explaining_moves_no_score),
        cmocka_unit_test(shuffling_the_scenarios_moves_no_score),
        cmocka_unit_test(mending_a_mistake_lowers_no_score_unless_a_new_case_fails),
    };
    return cmocka_run_group_tests(tests, grade_as_they_stand, NULL);
}

#include "support/corpus.h"

#include "base/each.h"
#include "base/text.h"

GPtrArray *new_list(void) {
    return keep(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *some_of(const GPtrArray *items, guint count, GRand *random) {
    GPtrArray *chosen = new_list();
    g_ptr_array_extend(chosen, (GPtrArray *)items, NULL, NULL);
    while (chosen->len > count) {
        g_ptr_array_remove_index(chosen, (guint)g_rand_int_range(random, 0, (int)chosen->len));
    }
    return chosen;
}

static const char *exercise_of(const char *file) {
    const char *name = strrchr(file, '/') + 1;
    return text("%.*s", (int)strcspn(name, "-."), name);
}

static void add_flaw(GPtrArray *flaws, Flaw flaw) {
    flaw.exercise = exercise_of(flaw.base);
    g_ptr_array_add(flaws, keep(g_memdup2(&flaw, sizeof flaw), g_free));
}

GPtrArray *flaws_of_patches(void) {
    GPtrArray *flaws = new_list();
    GPtrArray *patches = files_matching("tests/corpus/wrong/*/*.patch");
    FOR_EACH (char, patch, patches) {
        g_auto(GStrv) name = text_match("([^/]+)/[^/]*$", patch);
        g_auto(GStrv) base = text_match("\\n--- (\\S+)", read_file(patch));
        add_flaw(flaws, (Flaw){.label = text("%s", name[0]),
                               .id = text("%s", name[1]),
                               .base = text("%s", base[1]),
                               .patch = patch});
    }
    return flaws;
}

GPtrArray *flaws_of_slips(void) {
    GPtrArray *flaws = new_list();
    GPtrArray *sets = files_matching("tests/corpus/slips/*.tsv");
    FOR_EACH (char, set, sets) {
        g_auto(GStrv) rows = g_strsplit(read_file(set), "\n", -1);
        for (char **row = rows; **row != '\0'; row++) {
            g_auto(GStrv) cells = g_strsplit(*row, "\t", 4);
            add_flaw(flaws, (Flaw){.label = text("%s:%s", cells[0], cells[1]),
                                   .base = text("tests/corpus/correct/%s", cells[0]),
                                   .line = (int)strtol(cells[1], NULL, 10),
                                   .slip = text("%s", cells[3])});
        }
    }
    return flaws;
}

const char *source_with(const char *source, const Flaw *flaw) {
    if (flaw->patch != NULL) {
        char *file = write_file(new_folder(), "source.c", source);
        Run run = COMMAND((Launch){0}, "patch", "-sf", "-F0", "-r-", "--no-backup-if-mismatch",
                          file, flaw->patch);
        return run.status == 0 ? read_file(file) : NULL;
    }

    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    g_free(lines[flaw->line - 1]);
    lines[flaw->line - 1] = g_strdup(flaw->slip);
    return keep(g_strjoinv("\n", lines), g_free);
}

Sample *sample_new(const char *label, const char *base, const char *source) {
    Sample sample = {label, exercise_of(base), source, keep(g_path_get_dirname(base), g_free),
                     NULL};
    return keep(g_memdup2(&sample, sizeof sample), g_free);
}

GPtrArray *wrong_samples(void) {
    GPtrArray *samples = new_list();
    GPtrArray *flaws = flaws_of_patches();
    GPtrArray *students = files_matching("tests/corpus/students/*/*.c");
    g_ptr_array_extend(flaws, flaws_of_slips(), NULL, NULL);

    FOR_EACH (Flaw, flaw, flaws) {
        const char *source = source_with(read_file(flaw->base), flaw);
        g_ptr_array_add(samples, sample_new(flaw->label, flaw->base, source));
    }
    FOR_EACH (char, file, students) {
        g_ptr_array_add(samples, sample_new(file, file, read_file(file)));
    }
    return samples;
}

static char *path_in(const char *folder, const char *file) {
    return text("%s/%s", folder, strrchr(file, '/') + 1);
}

static bool has_room(const char *folder, const Sample *sample, const GPtrArray *headers) {
    FOR_EACH (char, header, headers) {
        const char *path = path_in(folder, header);
        if (g_file_test(path, G_FILE_TEST_EXISTS) &&
            !g_str_equal(read_file(path), read_file(header))) {
            return false;
        }
    }
    return !g_file_test(text("%s/%s.c", folder, sample->exercise), G_FILE_TEST_EXISTS);
}

/* Returns the index of the folder. */
static guint put_in_a_folder(const Sample *sample, GPtrArray *folders) {
    GPtrArray *headers = files_matching(text("%s/*.h", sample->home));
    guint index = 0;
    while (index < folders->len && !has_room(folders->pdata[index], sample, headers)) {
        index++;
    }
    if (index == folders->len) {
        g_ptr_array_add(folders, new_folder());
    }

    const char *folder = folders->pdata[index];
    write_file(folder, text("%s.c", sample->exercise), sample->source);
    if (sample->header != NULL) {
        write_file(folder, text("%s_own.h", sample->exercise), sample->header);
    }
    FOR_EACH (char, header, headers) {
        write_file(folder, strrchr(header, '/') + 1, read_file(header));
    }
    return index;
}

GPtrArray *grade_samples(const GPtrArray *samples, const char *course, const char *option) {
    GPtrArray *folders = new_list();
    GPtrArray *graded = new_list();
    g_autoptr(GArray) homes = ints_new();
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));

    FOR_EACH (Sample, sample, samples) {
        ints_add(homes, (int)put_in_a_folder(sample, folders));
    }
    FOR_EACH (char, folder, folders) {
        Run run = GRADE(folder, "--course", course, option);
        g_array_append_val(runs, run);
    }
    FOR_EACH (Sample, sample, samples) {
        Run run = g_array_index(runs, Run, ints_at(homes, (int)graded->len));
        g_ptr_array_add(graded, exercise_in(run, sample->exercise));
    }
    return graded;
}

bool fails_no_new_case(json_t *before, json_t *after) {
    json_t *earlier = json_object_get(before, "scenarios");
    json_t *later = json_object_get(after, "scenarios");

    for (size_t i = 0; i < json_array_size(earlier); i++) {
        json_t *old = json_array_get(earlier, i);
        json_t *new = json_array_get(later, i);
        bool fails_more = json_integer_value(json_object_get(new, "failed_cases")) >
                          json_integer_value(json_object_get(old, "failed_cases"));
        if (fails_more || (json_is_true(json_object_get(old, "passed")) &&
                           !json_is_true(json_object_get(new, "passed")))) {
            return false;
        }
    }
    return true;
}

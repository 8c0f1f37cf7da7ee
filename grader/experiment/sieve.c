#include "experiment/sieve.h"

#include "base/each.h"
#include "experiment/switchboard.h"

enum {
    MOST_BUILDS = 5,
    SAMPLES = 20,       /* cases that all the edits which mend a target then meet */
    MOST_FINALISTS = 6, /* edits that meet every small case */
    EFFORT_OF_A_PROCESS = 12,
    /* An edit may make the code this many times as slow, and at least: */
    SLOWDOWN = 16,
    LEAST_RATE = 30,
    MOST_RATE = 1000
};

/* Bounds are checked as in grading, since an overrun is a fault that an edit may mend. */
#define GCC_SWITCHBOARD "-w -g0 -fmax-errors=0 -fno-diagnostics-show-caret"
#define CLANG_SWITCHBOARD "-w -g0 -ferror-limit=0 -fno-caret-diagnostics -fbracket-depth=2000"

typedef struct {
    const Edit *edit;
    int number;
    int mended;
    bool is_out;
} Candidate;

typedef struct {
    const Sieve *sieve;
    Program *board;
    bool shares_processes; /* No variable lasts from one call to the next. */
    const Case
        *warm_up; /* runs first in each process, for a fault that needs an earlier call; or NULL */
    GError **error;
} Sifting;

unsigned case_faults(const Case *run) {
    unsigned faults = 0;

    for (int criterion = 0; criterion <= CRITERION_MEMORY; criterion++) {
        faults |= run->symptoms[criterion] != NULL ? BIT(criterion) : 0;
    }
    return faults;
}

long effort_of(Case *const *cases, int count) {
    enum { STEPS_IN_AN_EFFORT = 40000, EFFORT_OF_THE_CLOCK = 10000, EFFORT_OF_FULL_MEMORY = 500 };
    long effort = 0;

    for (int i = 0; i < count; i++) {
        const Trace *trace = cases[i]->trace;
        if (trace != NULL) {
            effort += 1 + trace->steps / STEPS_IN_AN_EFFORT;
            effort += trace->ending == END_CPU_LIMIT || trace->ending == END_WALL_LIMIT
                          ? EFFORT_OF_THE_CLOCK
                          : 0;
            effort += trace->ending == END_MEMORY_LIMIT || trace->ending == END_STACK_LIMIT
                          ? EFFORT_OF_FULL_MEMORY
                          : 0;
        }
    }
    return effort;
}

static Trial *build_board(const Sieve *sieve, GPtrArray *edits, GError **error) {
    g_autoptr(GTree) edited = tree_new();
    tree_add_all(edited, "", sieve->edited);
    Recipe recipe = {.stem = "switchboard",
                     .flags = sieve->program->workspace->tools->is_clang ? CLANG_SWITCHBOARD
                                                                         : GCC_SWITCHBOARD,
                     .edited = edited,
                     .is_instrumented = true};

    for (int builds = 1;; builds++) {
        *sieve->effort_left -= 2L * edits->len;
        tree_add(edited, sieve->file, switchboard_source(sieve->outline, edits));

        g_autoptr(Trial) trial = trial_new(sieve->program, recipe, error);
        const char *errors =
            trial != NULL && !trial_is_built(trial) ? trial->program.build.excerpt : NULL;
        if (errors == NULL || builds == MOST_BUILDS || !switchboard_drop_refused(edits, errors)) {
            return g_steal_pointer(&trial);
        }
    }
}

static bool has_lasting_variables(const Sieve *sieve) {
    g_autoptr(GPtrArray) files = program_files(sieve->program);

    /* The harness puts a whole program's globals back by itself. */
    if (((const Case *)g_ptr_array_index(sieve->program->cases, 0))->type->is_process) {
        return false;
    }

    FOR_EACH (Name, name, sieve->outline->names) {
        if (name->kind == NAME_VARIABLE && !name->is_const &&
            (name->is_static || !name->is_local)) {
            return true;
        }
    }
    return files->len > 1;
}

/* Junk in fresh memory makes code fail that would pass by luck. */
static Case *case_with_edit(const Case *run, int number) {
    Case *copy = case_again(run);
    copy->edit = number;
    copy->spoils_memory = true;
    return copy;
}

/* The most doubtful edits come last, and are the ones left out when the effort is spent. */
static bool run_all(const Sifting *sifting, const GPtrArray *cases, bool may_give_up) {
    for (int next = 0, ran = 0;
         next < (int)cases->len && !(may_give_up && *sifting->sieve->effort_left < 0);
         next += ran) {
        long spent_ms = 0;
        enum { MOST_IN_A_PROCESS = 32 };
        int count = sifting->shares_processes ? MIN((int)cases->len - next, MOST_IN_A_PROCESS) : 1;

        Case **rest = (Case **)cases->pdata + next;
        if (sifting->warm_up == NULL) {
            ran = program_run_once(sifting->board, rest, count, &spent_ms, sifting->error);
        } else {
            g_autoptr(Case) first = case_with_edit(sifting->warm_up, rest[0]->edit);
            ran = MIN(program_run_once(sifting->board, (Case *[]){first, rest[0]}, 2, &spent_ms,
                                       sifting->error),
                      1);
        }
        if (ran < 0) {
            return false;
        }
        *sifting->sieve->effort_left -= EFFORT_OF_A_PROCESS + effort_of(rest, ran);
    }
    return true;
}

/* A case that stops does not get as far as its leak, which is then no new fault. */
static bool breaks(unsigned before, const Case *after) {
    bool only_leaks = after->trace->access.kind == FAULT_NONE && case_returned(after);
    unsigned ignored = before != 0 && only_leaks ? BIT(CRITERION_MEMORY) : 0;
    return (case_faults(after) & ~before & ~ignored) != 0;
}

/* Runs one case under each edit that is still in. */
static bool try_case(Sifting *sifting, GPtrArray *candidates, const Case *run, bool must_fail) {
    g_autoptr(GPtrArray) plain = cases_new();
    g_ptr_array_add(plain, case_with_edit(run, 0));
    sifting->board->allowance = (StepAllowance){
        .rate = sifting->sieve->targets != NULL ? MOST_RATE : G_MAXINT, .is_for_all = true};
    if (!run_all(sifting, plain, false)) {
        return false;
    }

    const Case *base = g_ptr_array_index(plain, 0);
    unsigned before = case_faults(base);
    if (must_fail && before == 0) {
        const GPtrArray *all = sifting->sieve->program->cases;
        guint index = 0;
        g_ptr_array_find((GPtrArray *)all, run, &index);
        const Case *previous = g_ptr_array_index(all, MAX(index, 1) - 1);
        if (sifting->shares_processes || sifting->warm_up != NULL || previous->type != run->type ||
            run->type->judge == NULL) {
            return true;
        }

        sifting->warm_up = previous;
        bool ran = try_case(sifting, candidates, run, true);
        sifting->warm_up = NULL;
        return ran;
    }

    double steps = case_returned(base) ? base->trace->steps : 0;
    sifting->board->allowance.rate =
        CLAMP(SLOWDOWN * steps / plan_work(run), LEAST_RATE, 2 * MOST_RATE);

    /* Slow code is a mistake that only the course's own limits can catch. */
    if (sifting->sieve->targets == NULL) {
        sifting->board->allowance.rate = SLOWDOWN * MAX(MOST_RATE, steps / plan_work(run));
    }

    g_autoptr(GPtrArray) tried = g_ptr_array_new();
    g_autoptr(GPtrArray) cases = cases_new();
    FOR_EACH (Candidate, candidate, candidates) {
        if (!candidate->is_out) {
            g_ptr_array_add(tried, candidate);
            g_ptr_array_add(cases, case_with_edit(run, candidate->number));
        }
    }
    if (!run_all(sifting, cases, must_fail)) {
        return false;
    }

    for (guint i = 0; i < tried->len; i++) {
        Candidate *candidate = g_ptr_array_index(tried, i);
        const Case *after = g_ptr_array_index(cases, i);
        if (after->trace != NULL) {
            candidate->is_out = breaks(before, after);
            candidate->mended += __builtin_popcount(before & ~case_faults(after));
        }
    }
    return true;
}

/* Failing and passing cases in turn, from all over the run. */
static GPtrArray *choose_samples(const Program *program) {
    g_autoptr(GPtrArray) failing = g_ptr_array_new();
    g_autoptr(GPtrArray) passing = g_ptr_array_new();
    FOR_EACH (Case, run, program->cases) {
        if (run->trace != NULL && !run->is_hidden && run->size <= SMALL_CASE_MOST_NODES &&
            !trace_was_costly(run->trace)) {
            g_ptr_array_add(case_faults(run) != 0 ? failing : passing, run);
        }
    }

    /* Stepping by 7 of 10 visits every tenth, and spreads the first few widely. */
    GPtrArray *samples = g_ptr_array_new();
    for (guint i = 0; i < SAMPLES; i++) {
        const GPtrArray *from =
            (i % 2 == 0 && passing->len > 0) || failing->len == 0 ? passing : failing;
        guint place = (i / 2 * 7 + 3) % (SAMPLES / 2) * 2 + i % 2;
        if (from->len > 0) {
            array_add_once(samples, g_ptr_array_index(from, place * from->len / SAMPLES));
        }
    }
    return samples;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = *(Candidate *const *)left;
    const Candidate *b = *(Candidate *const *)right;
    return a->mended != b->mended ? b->mended - a->mended : a->edit->doubt - b->edit->doubt;
}

static void keep_the_best(GPtrArray *candidates) {
    for (guint i = candidates->len; i-- > 0;) {
        const Candidate *candidate = g_ptr_array_index(candidates, i);
        if (candidate->is_out || candidate->mended == 0) {
            g_ptr_array_remove_index(candidates, i);
        }
    }
    g_ptr_array_sort(candidates, compare_candidates);
}

/* Runs every small case under one edit. Sets `is_whole` if none is left failing. */
static bool try_every_case(const Sifting *sifting, Candidate *candidate, bool *is_whole) {
    const Program *program = sifting->sieve->program;
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    g_autoptr(GPtrArray) cases = cases_new();
    FOR_EACH (Case, run, program->cases) {
        if (run->trace != NULL && !run->is_hidden && run->size <= SMALL_CASE_MOST_NODES) {
            g_ptr_array_add(before, run);
            g_ptr_array_add(cases, case_again(run));
            ((Case *)g_ptr_array_index(cases, cases->len - 1))->edit = candidate->number;
        }
    }

    sifting->board->allowance.rate = MOST_RATE;
    bool ran = program_run(sifting->board, cases, sifting->error);
    *sifting->sieve->effort_left -= effort_of((Case **)cases->pdata, (int)cases->len);

    *is_whole = true;
    candidate->mended = 0;
    for (guint i = 0; ran && i < cases->len; i++) {
        const Case *after = g_ptr_array_index(cases, i);
        unsigned faults = case_faults(g_ptr_array_index(before, i));
        if (after->trace != NULL) {
            candidate->is_out |= breaks(faults, after);
            candidate->mended += __builtin_popcount(faults & ~case_faults(after));
        }
        *is_whole &= after->trace != NULL && case_faults(after) == 0;
    }
    return ran;
}

static int loops_round(const Statement *statement) {
    const Statement *outer = statement->parent;
    return outer != NULL ? (outer->kind == STATEMENT_LOOP) + loops_round(outer) : 0;
}

/* A missing statement often works at several places. Of those where it runs least often, the
 * middle one is nearest to them all. */
static void prefer_the_middle(GPtrArray *candidates) {
    Candidate *best = g_ptr_array_index(candidates, 0);
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    int fewest_loops = G_MAXINT;

    FOR_EACH (Candidate, other, candidates) {
        if (best->edit->site == NULL && other->mended == best->mended &&
            other->edit->statement != NULL) {
            g_autofree char *text = g_strstrip(g_strdup(other->edit->statement));
            int loops = loops_round(other->edit->beside);
            if (strstr(best->edit->statement, text) != NULL && loops <= fewest_loops) {
                g_ptr_array_set_size(alike, loops < fewest_loops ? 0 : (int)alike->len);
                g_ptr_array_add(alike, other);
                fewest_loops = loops;
            }
        }
    }

    if (alike->len > 0) {
        Candidate *middle = g_ptr_array_index(alike, alike->len / 2);
        Candidate first = *best;
        *best = *middle;
        *middle = first;
    }
}

static bool sift(Sifting *sifting, GPtrArray *candidates) {
    FOR_EACH (Case, target, sifting->sieve->targets) {
        if (!try_case(sifting, candidates, target, true)) {
            return false;
        }
    }
    keep_the_best(candidates);

    g_autoptr(GPtrArray) samples = choose_samples(sifting->sieve->program);
    FOR_EACH (Case, sample, samples) {
        if (candidates->len > 0 && !try_case(sifting, candidates, sample, false)) {
            return false;
        }
        keep_the_best(candidates);
    }

    if (candidates->len > 0) {
        prefer_the_middle(candidates);
    }
    bool is_whole = false;
    guint tried = 0;
    for (; tried < MIN(candidates->len, *sifting->sieve->effort_left > 0 ? MOST_FINALISTS : 1) &&
           !is_whole;
         tried++) {
        if (!try_every_case(sifting, g_ptr_array_index(candidates, tried), &is_whole)) {
            return false;
        }
    }

    g_ptr_array_set_size(candidates, (int)tried);
    keep_the_best(candidates);
    return true;
}

static bool drop_the_harmful(Sifting *sifting, GPtrArray *candidates) {
    FOR_EACH (Case, run, sifting->sieve->program->cases) {
        if (candidates->len > 0 && !try_case(sifting, candidates, run, false)) {
            return false;
        }

        for (guint i = candidates->len; i-- > 0;) {
            if (((const Candidate *)g_ptr_array_index(candidates, i))->is_out) {
                g_ptr_array_remove_index(candidates, i);
            }
        }
    }
    return true;
}

static GPtrArray *edits_through(const Sieve *sieve, GPtrArray *edits,
                                bool (*filter)(Sifting *, GPtrArray *), GError **error) {
    g_autoptr(Trial) trial = build_board(sieve, edits, error);
    if (trial == NULL) {
        return NULL;
    }

    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; trial_is_built(trial) && i < edits->len; i++) {
        Candidate candidate = {.edit = g_ptr_array_index(edits, i), .number = (int)i + 1};
        g_ptr_array_add(candidates, g_memdup2(&candidate, sizeof candidate));
    }

    Sifting sifting = {.sieve = sieve,
                       .board = &trial->program,
                       .shares_processes = !has_lasting_variables(sieve),
                       .error = error};
    if (candidates->len > 0 && !filter(&sifting, candidates)) {
        return NULL;
    }

    GPtrArray *helpful = g_ptr_array_new();
    FOR_EACH (Candidate, candidate, candidates) {
        g_ptr_array_add(helpful, (Edit *)candidate->edit);
    }
    return helpful;
}

GPtrArray *sieve_edits(const Sieve *sieve, GPtrArray *edits, GError **error) {
    return edits_through(sieve, edits, sift, error);
}

GPtrArray *sieve_harmless_edits(const Sieve *sieve, GPtrArray *edits, GError **error) {
    return edits_through(sieve, edits, drop_the_harmful, error);
}

#include "experiment/mend.h"

#include "base/c_source.h"
#include "base/text.h"
#include "experiment/guard.h"
#include "experiment/operands.h"
#include "experiment/sieve.h"
#include "experiment/watch.h"

/* Effort is counted in runs of a small case, of which a processor does some 10,000 in a second. */
enum {
    MOST_EFFORT = 28000,
    /* An edit that makes the code slower than this is no mend. */
    MOST_RATE = 1000,
    EFFORT_OF_A_BUILD = 800,
    MOST_IN_A_SWITCHBOARD = 2400,
    MOST_BUILT_ALONE = 5,
    MOST_CONFIRMED = 2,
    MOST_TARGETS = 3,
    MOST_MENDS = 3
};

typedef struct {
    const MendRequest *request;
    Program now; /* the original, with the cases as the mends so far leave them */
    GTree *edited;
    GPtrArray *targets;
    long effort_left;

    Mend *best; /* of this round, with its file's text and how much it mends */
    GBytes *best_source;
    int best_mended;
    bool is_enough; /* No later stage could do better. */
    GError **error;
} Search;

/* What the failing cases are like, which says where to look first. */
typedef struct {
    int faults;
    bool any_ordinary;
    bool any_wrong;
    bool any_leak;
    bool any_access; /* that only memcheck or the guard may see */
    bool may_lack_room;
} Failures;

static void mend_free(void *data) {
    Mend *mend = data;
    change_clear(&mend->change);
    g_ptr_array_unref(mend->cases);
    g_free(mend);
}

static bool is_failing(const Case *run) {
    return !run->is_hidden && run->trace != NULL && case_faults(run) != 0;
}

static Failures failures_of(const GPtrArray *cases) {
    Failures failures = {0};

    FOR_EACH (Case, run, cases) {
        if (!is_failing(run)) {
            continue;
        }

        const Trace *trace = run->trace;
        failures.faults += __builtin_popcount(case_faults(run));
        failures.any_wrong |= case_is_wrong(run);
        failures.any_ordinary |= case_is_wrong(run) && run->type->is_ordinary(run);
        failures.any_leak |= trace->leak.kind != FAULT_NONE;
        failures.any_access |= trace->access.kind != FAULT_NONE || trace->lost_blocks > 0;
        failures.may_lack_room |=
            trace->ending == END_ARRAY_OVERRUN || fault_is_on_the_stack(trace->access.kind);
    }
    return failures;
}

static Case *case_now(const Search *search, const Case *original) {
    guint index = 0;
    bool is_scored = g_ptr_array_find(search->request->program->cases, original, &index);
    return is_scored ? g_ptr_array_index(search->now.cases, index) : NULL;
}

/* The smallest case of each cause that still fails. An ordinary one runs more of the code. */
static void choose_targets(Search *search) {
    g_ptr_array_set_size(search->targets, 0);

    FOR_EACH (GPtrArray, cause, search->request->causes) {
        Case *target = NULL;
        int least = G_MAXINT;
        FOR_EACH (Case, original, cause) {
            Case *run = case_now(search, original);
            bool is_quick = run != NULL && is_failing(run) &&
                            !(trace_was_costly(run->trace) && run->size > SMALL_CASE_MOST_NODES &&
                              trace_was_slow(run->trace));
            int size = is_quick ? run->size + (run->type->is_ordinary(run) ? 0 : 8) : G_MAXINT;
            target = size < least ? run : target;
            least = MIN(least, size);
        }

        if (target != NULL && search->targets->len < MOST_TARGETS) {
            array_add_once(search->targets, target);
        }
    }
}

static bool mends_a_cause(const Search *search, const GPtrArray *after) {
    FOR_EACH (GPtrArray, cause, search->request->causes) {
        int failing = 0;
        int mended = 0;
        FOR_EACH (Case, original, cause) {
            guint index = 0;
            if (g_ptr_array_find(search->request->program->cases, original, &index) &&
                is_failing(g_ptr_array_index(search->now.cases, index))) {
                unsigned before = case_faults(g_ptr_array_index(search->now.cases, index));
                failing++;
                mended += (before & ~case_faults(g_ptr_array_index(after, index))) != 0;
            }
        }

        if (failing > 0 && mended == failing) {
            return true;
        }
    }
    return false;
}

/* How many faults are gone; or -1 if a case that was right is not. */
static int count_mended(const GPtrArray *before, const GPtrArray *after) {
    int mended = 0;

    for (guint i = 0; i < before->len; i++) {
        const Case *old = g_ptr_array_index(before, i);
        const Case *new = g_ptr_array_index(after, i);
        if (old->is_hidden || old->trace == NULL) {
            continue;
        }
        if (case_faults(old) == 0 && case_faults(new) != 0) {
            return -1;
        }
        mended += new->trace != NULL ? __builtin_popcount(case_faults(old) & ~case_faults(new)) : 0;
    }
    return mended;
}

/* A quick refusal, before every case is run. */
static bool mends_a_target(Search *search, Trial *trial) {
    bool mends = false;

    FOR_EACH (Case, target, search->targets) {
        g_autoptr(Case) again = case_again(target);
        mends = mends || (program_run_alone(&trial->program, again) &&
                          (case_faults(target) & ~case_faults(again)) != 0);
    }
    return mends;
}

/* Slow code takes seconds on a large case. That is spent only where it could prove the edit whole;
 * otherwise the case keeps its verdict. */
static bool run_cases(Search *search, Program *program) {
    g_autoptr(GPtrArray) quick = g_ptr_array_new();
    g_autoptr(GArray) slow = ints_new();

    program->cases = cases_new();
    FOR_EACH (Case, run, search->now.cases) {
        if (run->trace != NULL && run->size > MEMCHECK_MOST_NODES && trace_was_slow(run->trace)) {
            ints_add(slow, (int)program->cases->len);
            g_ptr_array_add(program->cases, case_ref(run));
        } else {
            g_ptr_array_add(quick, case_again(run));
            g_ptr_array_add(program->cases, g_ptr_array_index(quick, quick->len - 1));
        }
    }
    if (!program_run(program, quick, search->error)) {
        return false;
    }

    search->effort_left -= effort_of((Case **)quick->pdata, (int)quick->len);
    bool is_hopeful = !failures_of(quick).any_wrong;
    g_ptr_array_set_size(quick, 0);
    for (int i = 0; is_hopeful && i < ints_count(slow); i++) {
        Case **place = (Case **)program->cases->pdata + ints_at(slow, i);
        if (case_faults(*place) != 0) {
            g_autoptr(Case) old = *place;
            g_ptr_array_add(quick, *place = case_again(old));
        }
    }
    bool ran = quick->len == 0 || program_run(program, quick, search->error);

    search->effort_left -= effort_of((Case **)quick->pdata, (int)quick->len);
    return ran;
}

/* Grades the edited file as the student's was, since only the course's own build proves anything.
 * Leaves the trial without cases if the edit is of no use. */
static bool grade_trial(Search *search, Trial *trial, GTree *edited) {
    Program *program = &trial->program;
    bool has_visits = ((const Case *)g_ptr_array_index(search->now.cases, 0))->most_visits > 0;
    program->allowance = (StepAllowance){.rate = MOST_RATE,
                                         .is_for_all = program->exercise->measures_growth,
                                         .has_run_away = has_visits};
    if (!trial_is_built(trial) || !mends_a_target(search, trial)) {
        return true;
    }

    if (!run_cases(search, program)) {
        return false;
    }

    const MendRequest *request = search->request;
    bool is_hopeful = count_mended(search->now.cases, program->cases) > search->best_mended;
    return !is_hopeful || !failures_of(request->program->cases).any_access ||
           (program_guard_stack(program, edited, search->error) &&
            request->check_memory(program, request->data, search->error));
}

static Change change_of(const Search *search, const char *file, const Edit *edit, GBytes *source) {
    Change change = {.file = g_strdup(file), .line = edit->line, .kind = edit->kind};

    change.source_line =
        c_source_line(g_tree_lookup(search->now.workspace->submission->sources, file), edit->line);
    change.to = c_source_line(source, edit->line);
    if (edit->kind == CHANGE_RETURN || edit->kind == CHANGE_PLACE || change.to == NULL ||
        g_str_equal(change.to, ";")) {
        g_autofree char *statement =
            g_strstrip(g_strdup(edit->statement != NULL ? edit->statement : ""));
        g_autofree char *whole =
            edit->beside == NULL
                ? g_strdup("/* nothing */")
                : g_strdup_printf("%s /* %s the statement on line %d */", statement,
                                  edit->is_after ? "after" : "before", edit->beside->line);
        g_free(change.to);
        change.to = text_safe_line(whole);
    }
    return change;
}

static bool confirm(Search *search, const char *file, const Outline *outline, const Edit *edit) {
    g_autoptr(GBytes) source = edit_apply(outline, edit);
    g_autoptr(GTree) edited = tree_new();
    tree_add_all(edited, "", search->edited);
    tree_add(edited, file, g_bytes_ref(source));

    search->effort_left -= EFFORT_OF_A_BUILD;
    g_autoptr(Trial) trial =
        trial_new(&search->now, (Recipe){.stem = "edited", .edited = edited}, search->error);
    if (trial == NULL || !grade_trial(search, trial, edited)) {
        return false;
    }

    const GPtrArray *after = trial->program.cases;
    int mended = after != NULL ? count_mended(search->now.cases, after) : 0;
    if (after == NULL || mended <= search->best_mended) {
        return true;
    }

    /* Almost any edit mends a few cases by luck. */
    Failures before = failures_of(search->now.cases);
    bool is_whole = mends_a_cause(search, after);
    if (!is_whole && 4 * mended < before.faults) {
        return true;
    }

    g_clear_pointer(&search->best, mend_free);
    g_bytes_unref(search->best_source);
    search->best = g_new(Mend, 1);
    search->best_mended = mended;
    search->best_source = g_bytes_ref(source);
    search->is_enough = is_whole && (search->request->is_named || !failures_of(after).any_wrong);
    *search->best =
        (Mend){change_of(search, file, edit, source), g_steal_pointer(&trial->program.cases)};
    return true;
}

static int compare_doubts(const void *left, const void *right) {
    return (*(Edit *const *)left)->doubt - (*(Edit *const *)right)->doubt;
}

static GHashTable *lines_of_targets(const Search *search, const char *file) {
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);

    /* After an edit the code may go where the watched build never does. */
    if (g_tree_nnodes(search->edited) > 0) {
        return NULL;
    }
    FOR_EACH (Case, target, search->targets) {
        g_autoptr(GHashTable) lines =
            target->size <= SMALL_CASE_MOST_NODES
                ? program_lines_run(search->request->program, target, file)
                : NULL;
        if (lines == NULL) {
            return NULL;
        }

        g_autoptr(GList) each = g_hash_table_get_keys(lines);
        for (const GList *line = each; line != NULL; line = line->next) {
            g_hash_table_add(all, line->data);
        }
    }
    return g_steal_pointer(&all);
}

typedef struct {
    void (*propose[2])(Editor *editor);
    bool needs_builds;
} Stage;

static bool is_over(const Search *search) {
    return search->is_enough || search->effort_left <= 0;
}

/* With no small case to sift on, only the few edits that give more room are worth a build. */
static GPtrArray *choose_hopeful(Search *search, const char *file, const Editor *editor,
                                 Stage stage) {
    g_autoptr(GPtrArray) small = g_ptr_array_new();
    FOR_EACH (Case, target, search->targets) {
        if (target->size <= SMALL_CASE_MOST_NODES) {
            g_ptr_array_add(small, target);
        }
    }

    GPtrArray *edits = editor->edits;
    if (!stage.needs_builds && small->len > 0 && edits->len > 0) {
        g_ptr_array_set_size(edits, (int)MIN(edits->len, MOST_IN_A_SWITCHBOARD));
        Sieve sieve = {&search->now,   file,  editor->outline,
                       search->edited, small, &search->effort_left};
        GPtrArray *helpful = sieve_edits(&sieve, edits, search->error);
        if (helpful != NULL) {
            g_ptr_array_set_size(helpful, (int)MIN(helpful->len, MOST_CONFIRMED));
        }
        return helpful;
    }

    GPtrArray *hopeful = g_ptr_array_new();
    FOR_EACH (Edit, edit, edits) {
        if ((stage.needs_builds || (edit->kind == CHANGE_SIZE && edit->doubt <= 4)) &&
            hopeful->len < MOST_BUILT_ALONE) {
            g_ptr_array_add(hopeful, edit);
        }
    }
    return hopeful;
}

static bool try_stage(Search *search, const char *file, Stage stage) {
    GBytes *source = g_tree_lookup(search->edited, file);
    g_autoptr(Outline) outline = program_outline(
        &search->now,
        source != NULL ? source : g_tree_lookup(search->now.workspace->submission->sources, file));
    if (outline == NULL || is_over(search)) {
        return true;
    }

    g_autoptr(GPtrArray) operands = operands_of(outline);
    g_autoptr(GHashTable) lines = stage.needs_builds ? NULL : lines_of_targets(search, file);
    g_autoptr(GPtrArray) edits = edits_new();
    Editor editor = {outline, operands, lines, edits};
    for (size_t i = 0; i < G_N_ELEMENTS(stage.propose) && stage.propose[i] != NULL; i++) {
        stage.propose[i](&editor);
    }
    g_ptr_array_sort(edits, compare_doubts);

    g_autoptr(GPtrArray) hopeful = choose_hopeful(search, file, &editor, stage);
    FOR_EACH (Edit, edit, hopeful) {
        if (!search->is_enough && !confirm(search, file, outline, edit)) {
            return false;
        }
    }
    return hopeful != NULL;
}

/* Cheap and likely sorts of edit come first. Returns how many stages there are. */
static int plan_stages(const Search *search, Stage *stages) {
    static const Stage signs = {{propose_signs}, false};
    static const Stage names = {{propose_names, propose_moves}, false};
    static const Stage sizes = {{propose_sizes}, true};
    static const Stage declarations = {{propose_declarations}, true};
    Failures failures = failures_of(search->now.cases);
    int count = 0;

    if (!failures.any_wrong && failures.any_leak && !failures.may_lack_room) {
        stages[count++] = (Stage){{propose_frees, propose_moves}, false};
        stages[count++] = signs;
        return count;
    }

    if (search->request->is_of_design) {
        stages[count++] = signs;
        return count;
    }

    if (!failures.any_ordinary) {
        stages[count++] = declarations;
    }
    stages[count++] = signs;
    if (failures.may_lack_room || !failures.any_ordinary) {
        stages[count++] = sizes;
    }
    stages[count++] = names;
    if (failures.any_ordinary) {
        stages[count++] = declarations;
    }
    if (failures.any_ordinary && !failures.may_lack_room) {
        stages[count++] = sizes;
    }
    stages[count++] = (Stage){{propose_conditions, propose_statements}, false};
    return count;
}

static bool search_once(Search *search) {
    enum { MOST_STAGES = 8 };
    Stage stages[MOST_STAGES];
    int count = plan_stages(search, stages);
    g_autoptr(GPtrArray) files = program_files(&search->now);

    for (int stage = 0; stage < count; stage++) {
        FOR_EACH (char, file, files) {
            if (!try_stage(search, file, stages[stage])) {
                return false;
            }
        }
    }
    return true;
}

GPtrArray *program_mend(const MendRequest *request, GError **error) {
    g_autoptr(GPtrArray) mends = g_ptr_array_new_with_free_func(mend_free);
    GTree *edited = request->edited;
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    Search search = {.request = request,
                     .now = *request->program,
                     .edited = edited,
                     .targets = targets,
                     .effort_left = MOST_EFFORT,
                     .error = error};

    for (choose_targets(&search); targets->len > 0 && mends->len < MOST_MENDS;
         choose_targets(&search)) {
        search.best_mended = 0;
        search.is_enough = false;
        bool searched = search_once(&search);
        if (search.best == NULL) {
            return searched ? g_steal_pointer(&mends) : NULL;
        }

        tree_add(edited, search.best->change.file, g_steal_pointer(&search.best_source));
        search.now.cases = search.best->cases;
        g_ptr_array_add(mends, g_steal_pointer(&search.best));
        if (!searched) {
            return NULL;
        }
    }
    return g_steal_pointer(&mends);
}

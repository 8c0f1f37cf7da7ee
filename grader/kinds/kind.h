/* kinds/ holds all that differs between one kind of exercise and another. Start here.
 *
 * A kind reads its keys in course.yaml, makes cases, and explains their failures. Its cases have a
 * CaseType (model/case.h), which encodes, judges and simplifies them. Nothing outside kinds/ asks
 * which kind an exercise has: it calls these functions, or reads what they put in the Exercise.
 * Nor does it include a header from a kind's own folder. */
#pragma once

#include "base/yaml.h"
#include "kinds/inquiry.h"
#include "kinds/solver.h"
#include "run/program.h"

/* What `pathgrade new` writes. */
typedef struct {
    const char *entry; /* the lines of course.yaml after the name and the kind */
    int points;
    const char *const (*files)[3]; /* each a folder, an ending and a template; a NULL ends them */
} Starter;

/* An exercise that is about to be added to a course. */
typedef struct {
    char *entry; /* as a Starter's */
    int points;
    int format;   /* that the course must have for it */
    GTree *files; /* by their paths in the course */
} Draft;

struct Kind {
    const char *name;
    int number;              /* Courses' digests hold it, so it never changes. */
    const char *trial;       /* what a student's code is tried on, in a word */
    const char *const *keys; /* its own, in an exercise's entry; NULL-ended */
    bool names_its_function; /* An exercise's name is that of a function in C. */
    bool stands_alone;       /* It needs none of the built-in headers. */
    int format;              /* of the first course that could have it */
    Starter starter;
    const struct Maps *maps; /* See kinds/maps.h. NULL if it runs on no scenario. */

    /* On fewer cases than this, some edit always seems to mend the code. */
    guint least_cases_for_a_line;

    /* Fills in a draft from a contest's problem package, and says what it left out; or NULL. */
    bool (*read_package)(const char *name, const char *folder, Draft *draft, GPtrArray *notes,
                         GError **error);

    /* Defining an exercise. `settle` fills in what follows from its rule. */
    void (*settle)(Exercise *exercise);
    bool (*read_entry)(Exercise *exercise, const Yaml *entry, GError **error);
    bool (*load_files)(Exercise *exercise, const Yaml *entry, GError **error); /* or NULL */
    void (*write_entry)(const Exercise *exercise, json_t *entry); /* for the students' copy */

    /* Adds what else that copy needs; or NULL. */
    bool (*hand_out)(const Grading *grading, const Exercise *exercise, GTree *handout,
                     GError **error);

    /* Adds its own checks to those of `verify`; or NULL. */
    bool (*verify)(const Grading *grading, const Exercise *exercise, GPtrArray *checklist,
                   GError **error);

    /* Why points cannot be given for this, and what to do, as ", since ..."; or NULL. */
    const char *(*why_not_judged)(const Exercise *exercise, Criterion criterion);

    /* The scored cases, in the order in which they run. NULL is an error. */
    GPtrArray *(*cases)(const Program *program, GError **error);

    /* Runs and judges those; NULL if program_run does. */
    bool (*run_cases)(Program *program, GError **error);

    /* Looks over the program's cases once they have run, and may drop some; or NULL. */
    bool (*review_cases)(Program *program, GError **error);

    /* Whether the code is right only where doing nothing is; or NULL. */
    bool (*does_nothing)(const GPtrArray *cases);

    /* The finding for code whose answers do not come from its input, which earns nothing; or NULL.
     */
    const char *(*ignores_input)(const GPtrArray *cases);

    /* Growth, unless the kind measures it by itself and leaves `probe` NULL: a case of `scale`
     * times the least size, or NULL if there can be none; and whether the code did all its work.
     * The words finish "twice the ..." and "... needs only a little more".
     */
    Case *(*probe)(const Exercise *exercise, int scale);
    bool (*did_the_work)(const Case *probe);
    const char *unit;
    const char *good_solution;

    /* Explaining failures: see kinds/inquiry.h for the order of these calls. */
    bool (*diagnose)(Inquiry *inquiry, GError **error); /* or NULL */
    Blame (*blame)(Inquiry *inquiry, Case **run, Criterion criterion);
    void (*observe)(const Inquiry *inquiry, const Case *run, Outcome *outcome); /* or NULL */
    bool (*does_real_work)(const Inquiry *inquiry);                             /* or NULL */
    Case *(*illustrate)(Inquiry *inquiry, Group *group, Finding *finding);

    /* Adds the replays that are worth watching to the program's result; or NULL. */
    bool (*record)(const Program *program, Solver *reference, GError **error);

    /* The files main.c and case.c of `pathgrade debug`. The problem is NULL if it takes none. */
    GTree *(*debug_files)(const Exercise *exercise, const Problem *problem);
};

extern const Kind SEARCH_KIND;
extern const Kind TRAVERSAL_KIND;
extern const Kind SUITE_KIND;
extern const Kind PROGRAM_KIND;

/* NULL-ended, as are their names. Free only the array of those. */
extern const Kind *const KINDS[];
const char **kind_names(void);

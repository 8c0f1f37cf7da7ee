/* One file, and what the compiler makes of it. */
#pragma once

#include "model/trace.h"
#include "run/object.h"

/* How one build differs from another of the same exercise. */
typedef struct {
    const char *stem;     /* names what is made, and is used for nothing else in the workspace */
    const char *flags;    /* more for the compiler; or NULL */
    GTree *edited;        /* texts in the place of some of the student's files; or NULL */
    bool compiles_all;    /* Else a trial takes the objects of the files that it has not edited. */
    bool is_instrumented; /* We wrote calls into it that a student's code may not make. */
    bool is_bare;         /* It has none of our checks, and is optimised as the course says. */
    bool is_old_c;        /* The course accepts what newer compilers refuse. */
} Recipe;

typedef struct {
    char *stem;
    bool is_instrumented;
    bool is_bare;
    const char *refusal; /* The id of the finding that says why it was not built, or NULL. */
    char *detail;
    char *excerpt; /* the compiler's errors */
    Place place;
    char *warnings;
    const char *dialect;  /* the flags under which it built */
    char *compiled;       /* the .o file */
    ObjectFile *object;   /* what that holds, once it has been checked */
    char *library;        /* the .so file */
    char *hidden_library; /* the same with the hidden tests, or NULL */
    bool is_built_in;     /* It is our own reference, with nothing of the course's. */
    bool reads_backwards; /* It uses reverse.h. */
    bool own_blocks;      /* It holds building blocks of the course's own. */
    GPtrArray
        *own_versions; /* of text: the student's files that stand in for a reference; or NULL */

    /* Of int: the sites of faults in `library` that are the course's, and that are not; or NULL. */
    GArray *excused_sites;
    GArray *own_sites;
} Build;

/* The flags that any one of a submission's files can bring on them all. */
const char *compile_dialect(const Submission *submission);

/* Runs the compiler on a student's file, in the first dialect of C in which it builds. `flags` are
 * those that every dialect takes. `dialect` is set to that one, unless it holds one already. */
bool compile_student_file(const Workspace *workspace, const char *flags,
                          const char *const *arguments, const char **dialect, ChildResult *result,
                          GError **error);

/* Compiles one file into the build's `compiled`. */
bool build_compile_file(const Workspace *workspace, const char *name, Recipe recipe, Build *build,
                        GError **error);

/* Sets `refusal` and `detail`, and returns true: the refusal is no error of ours. */
bool build_refuse(Build *build, const char *id, const char *format, ...) G_GNUC_PRINTF(3, 4);

void build_clear(Build *build);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

#include "run/build.h"

#include "base/text.h"
#include "run/source_rules.h"

/* A course that asks for C89, or lets a warning be no error, has students who write old C. */
static bool takes_old_c(const Exercise *exercise) {
    g_autofree char *flags = exercise->cflags != NULL ? g_strjoinv(" ", exercise->cflags) : NULL;
    g_auto(GStrv) old =
        flags != NULL
            ? text_match("-ansi|-std=(\\w+(89|90)|iso9899:1990)|-Wno-error( |$|=impl|=ret)", flags)
            : NULL;
    return old != NULL;
}

/* The compiler would put its own code in the place of some calls, and hide them. */
static char *flags_for(const Exercise *exercise, Recipe recipe) {
    GString *flags = g_string_new(NULL);

    for (char **flag = exercise->cflags; flag != NULL && *flag != NULL; flag++) {
        /* Lines and steps are those of code that is not optimised. */
        if (recipe.is_bare || !g_str_has_prefix(*flag, "-O")) {
            g_string_append_printf(flags, " %s", *flag);
        }
    }
    for (char **name = exercise->forbidden; name != NULL && *name != NULL; name++) {
        g_string_append_printf(flags, " -fno-builtin-%s", *name);
    }
    if (recipe.flags != NULL) {
        g_string_append_printf(flags, " %s", recipe.flags);
    }
    return g_string_free(flags, FALSE);
}

static bool compile_part(const Workspace *workspace, const Exercise *exercise, const char *file,
                         Recipe recipe, Build *build, GError **error) {
    bool is_given = tree_holds(exercise->given, file);
    g_autofree char *own = flags_for(exercise, recipe);

    /* Only a program's given files keep their lines, by which their own faults are known. */
    const char *if_given = exercise->has_main ? " -w" : " -w -g0";
    g_autofree char *flags = g_strconcat(own, is_given ? if_given : "", NULL);

    recipe.is_old_c = takes_old_c(exercise);
    recipe.flags = flags[0] != '\0' ? g_strchug(flags) : NULL;

    /* Each of several files may need its own dialect. */
    build->dialect =
        exercise->files != NULL || g_tree_nnodes(exercise->given) > 0 ? NULL : build->dialect;
    if (!build_compile_file(workspace, file, recipe, build, error)) {
        return false;
    }

    /* A trial is of code that has passed these checks, and no edit adds a call of another name. */
    return is_given || build->refusal != NULL || workspace->is_for_trials ||
           build_check_source(workspace, exercise, file, recipe.flags, build, error);
}

GPtrArray *build_files(const Workspace *workspace, const Exercise *exercise) {
    g_autoptr(GPtrArray) own = submission_files_of(workspace->submission, exercise);
    GPtrArray *files = g_ptr_array_new();

    FOR_EACH_FILE (file, exercise->given) {
        if (g_str_has_suffix(file.path, ".c")) {
            g_ptr_array_add(files, (char *)file.path);
        }
    }
    g_ptr_array_extend(files, own, NULL, NULL);
    return files;
}

bool build_compile(const Workspace *workspace, const Exercise *exercise, Recipe recipe,
                   Build *build, GError **error) {
    g_autoptr(GPtrArray) files = build_files(workspace, exercise);

    build->stem = g_strdup(recipe.stem);
    build->is_instrumented = recipe.is_instrumented;
    build->is_bare = recipe.is_bare;
    g_autoptr(GPtrArray) objects = texts_new();
    for (guint i = 0; i < files->len && build->refusal == NULL; i++) {
        const char *file = g_ptr_array_index(files, i);
        bool is_edited = recipe.edited != NULL && tree_holds(recipe.edited, file);
        bool is_made =
            workspace->is_for_trials && files->len > 1 && !is_edited && !recipe.compiles_all;

        g_free(build->compiled);
        build->compiled = g_strdup_printf("%s/%s.%u.o", workspace->made,
                                          is_made ? exercise->name : recipe.stem, i);
        g_ptr_array_add(objects, g_strdup(build->compiled));
        if (!is_made && !compile_part(workspace, exercise, file, recipe, build, error)) {
            return false;
        }
    }
    if (files->len == 1 || build->refusal != NULL) {
        return true;
    }

    g_free(build->compiled);
    build->compiled = g_strdup_printf("%s/%s.o", workspace->made, recipe.stem);
    return objects_join(workspace, objects, build->compiled, error);
}

#include "run/toolchain.h"

#include "base/asset.h"
#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "harness/protocol.h"
#include "run/memcheck_kit.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <string.h>

GBytes *object_cache_get(ObjectCache *cache, const char *name) {
    g_autoptr(GMutexLocker) turn G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    GBytes *known = g_tree_lookup(cache->by_name, name);
    return known != NULL ? g_bytes_ref(known) : NULL;
}

void object_cache_put(ObjectCache *cache, const char *name, GBytes *bytes) {
    g_autoptr(GMutexLocker) turn G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    tree_add(cache->by_name, name, g_bytes_ref(bytes));
}

Sandbox *toolchain_probe_sandbox(GError **error) {
    return sandbox_probe(FILTER_OWN_PID, error);
}

const char *toolchain_find_program(const char *name) {
    g_autofree char *path = g_find_program_in_path(name);
    g_autofree char *whole = path != NULL ? g_canonicalize_filename(path, NULL) : NULL;
    return g_intern_string(whole);
}

static bool find_compiler(Toolchain *tools, GError **error) {
    static const char *const names[] = {"gcc", "cc", "clang"};
    const char *chosen = g_getenv("PATHGRADE_CC");
    if (chosen != NULL) {
        tools->compiler = toolchain_find_program(chosen);
        return tools->compiler != NULL ||
               fail_system(error, "PATHGRADE_CC names %s, which was not found", chosen);
    }

    for (size_t i = 0; tools->compiler == NULL && i < G_N_ELEMENTS(names); i++) {
        tools->compiler = toolchain_find_program(names[i]);
    }

    return tools->compiler != NULL ||
           fail_system(error, "no C compiler was found. Install one: sudo apt install gcc");
}

static bool find_binutil(const char *name, const char **path, GError **error) {
    *path = toolchain_find_program(name);
    return *path != NULL ||
           fail_system(error, "%s was not found. Install it: sudo apt install binutils", name);
}

static bool find_valgrind(Toolchain *tools, GError **error) {
    tools->valgrind = toolchain_find_program("valgrind");
    return tools->valgrind != NULL ||
           fail_system(error, "valgrind was not found, so memory cannot be checked. Install it "
                              "(sudo apt install valgrind), or ask for a provisional score with "
                              "--no-memcheck");
}

static bool ask_compiler(const Toolchain *tools, const char *option, const char **line,
                         GError **error) {
    const char *const arguments[] = {tools->compiler, option, NULL};
    g_auto(ChildResult) result = {0};
    ChildSpec spec = {.arguments = arguments, .folder = "/usr/bin", .cpu_ms = 10000};
    if (!tool_run(tools->sandbox, spec, &result, error)) {
        return false;
    }

    g_autofree char *first =
        text_safe(result.output->str, (gssize)strcspn(result.output->str, "\n"));
    *line = g_intern_string(first);
    return result.succeeded ||
           fail_system(error, "the compiler %s does not work: %s", tools->compiler, *line);
}

/* A gcc in a prefix of its own, such as conda's, may bring its own C library. */
static bool find_sysroot(Toolchain *tools, GError **error) {
    g_autofree char *compiler = realpath(tools->compiler, NULL);
    if (tools->is_clang || compiler == NULL || g_str_has_prefix(compiler, "/usr/bin/")) {
        return true;
    }

    const char *answer = NULL;
    if (!ask_compiler(tools, "-print-sysroot", &answer, error)) {
        return false;
    }

    g_autofree char *sysroot = realpath(answer, NULL);
    tools->sysroot = g_strcmp0(sysroot, "/") != 0 ? g_intern_string(sysroot) : NULL;
    return true;
}

/* The harness was linked against the libraries that this program has loaded. */
static bool find_library(const char *name, const char **path, GError **error) {
    void *library = dlopen(name, RTLD_LAZY);
    const struct link_map *loaded = NULL;
    if (library == NULL || dlinfo(library, RTLD_DI_LINKMAP, &loaded) != 0) {
        return fail_system(error, "cannot find %s: %s", name, dlerror());
    }

    *path = g_intern_string(loaded->l_name);
    dlclose(library);
    return true;
}

static bool unpack_harness(Toolchain *tools, GError **error) {
    g_autoptr(GBytes) program = asset_get("harness");
    g_autofree char *folder = g_build_filename(tools->scratch, "tools", NULL);
    g_autofree char *harness = g_build_filename(folder, "harness", NULL);
    g_autoptr(GBytes) cmocka = asset_get("cmocka.path");
    tools->cmocka = g_intern_string(g_bytes_get_data(cmocka, NULL));
    g_autoptr(GBytes) reader = asset_get("inspector");
    g_autofree char *inspector = g_build_filename(folder, "inspector", NULL);
    tools->inspector = g_intern_string(inspector);
    tools->harness = g_intern_string(harness);
    return sandbox_make_folder(tools->sandbox, folder, false, error) &&
           file_put(folder, "harness", program, 0755, error) &&
           file_put(folder, "inspector", reader, 0755, error) &&
           (tools->valgrind == NULL ||
            memcheck_kit_unpack(folder, tools->libc, tools->libm, error));
}

Toolchain *toolchain_find(const Sandbox *sandbox, const char *scratch, bool memcheck,
                          GError **error) {
    g_autoptr(Toolchain) tools = g_new0(Toolchain, 1);
    tools->sandbox = sandbox;
    tools->objects = g_new0(ObjectCache, 1);
    tools->objects->by_name = tree_new();
    tools->scratch = g_intern_string(scratch);
    if ((memcheck && !find_valgrind(tools, error)) || !find_compiler(tools, error) ||
        !find_binutil("ld", &tools->linker, error) ||
        !find_binutil("objcopy", &tools->objcopy, error) ||
        !find_binutil("addr2line", &tools->addr2line, error) ||
        !ask_compiler(tools, "--version", &tools->compiler_version, error) ||
        !ask_compiler(tools, "-print-libgcc-file-name", &tools->runtime, error) ||
        !find_library(LIBC_SO, &tools->libc, error) ||
        !find_library(LIBM_SO, &tools->libm, error) || !unpack_harness(tools, error)) {
        return NULL;
    }

    tools->is_clang = strstr(tools->compiler_version, "clang") != NULL;
    return find_sysroot(tools, error) ? g_steal_pointer(&tools) : NULL;
}

void toolchain_free(Toolchain *tools) {
    g_tree_unref(tools->objects->by_name);
    g_free(tools->objects);
    g_free(tools);
}

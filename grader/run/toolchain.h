/* The outside programs that grading needs, found once for a whole run. */
#pragma once

#include "run/sandbox.h"

/* Objects made from the course's own files: see course_objects.h. */
typedef struct {
    GMutex lock;
    GTree *by_name;
} ObjectCache;

/* A reference of the caller's own; or NULL. */
GBytes *object_cache_get(ObjectCache *cache, const char *name);
void object_cache_put(ObjectCache *cache, const char *name, GBytes *bytes);

typedef struct {
    const Sandbox *sandbox;
    ObjectCache *objects;
    const char *scratch;
    const char *compiler; /* Full paths, here and below. Every text is interned. */
    const char *linker;
    const char *objcopy;
    const char *addr2line;
    const char *valgrind; /* NULL when memory is not checked */
    const char *harness;
    const char *inspector; /* of a watched run's memory */
    const char *runtime;   /* the compiler's own library, libgcc.a */
    const char *libc;      /* These two are the ones that the harness loads. */
    const char *libm;
    const char *cmocka;  /* the library that the harness was linked with */
    const char *sysroot; /* its own C library and headers, or NULL */
    const char *compiler_version;
    bool is_clang;
} Toolchain;

/* The sandbox for the harness's protocol. */
Sandbox *toolchain_probe_sandbox(GError **error);

/* The full path of a program on the PATH, interned; or NULL. */
const char *toolchain_find_program(const char *name);

/* The compiler is $PATHGRADE_CC, else the first of gcc, cc and clang on the PATH. */
Toolchain *toolchain_find(const Sandbox *sandbox, const char *scratch, bool memcheck,
                          GError **error);
void toolchain_free(Toolchain *tools);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Toolchain, toolchain_free)

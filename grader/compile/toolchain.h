/* The outside programs that grading needs, found once for a whole run. */
#pragma once

#include "sandbox/sandbox.h"

typedef struct {
    const Sandbox *sandbox;
    const char *scratch;
    const char *compiler; /* Full paths, here and below. Every text is interned. */
    const char *linker;
    const char *objcopy;
    const char *addr2line;
    const char *valgrind; /* NULL when memory is not checked */
    const char *harness;
    const char *runtime; /* the compiler's own library, libgcc.a */
    const char *compiler_version;
    bool is_clang;
} Toolchain;

/* The sandbox for the harness's protocol. */
Sandbox *toolchain_probe_sandbox(void);

/* The compiler is $PATHGRADE_CC, else the first of gcc, cc and clang on the PATH. */
Toolchain *toolchain_find(const Sandbox *sandbox, const char *scratch, bool memcheck,
                          GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Toolchain, g_free)

/* The outside programs that grading needs, found once for a whole run. */
#ifndef RUN_TOOLCHAIN_H
#define RUN_TOOLCHAIN_H

#include "sandbox/sandbox.h"

typedef struct {
    const Sandbox *sandbox;
    char *scratch;
    char *compiler; /* Full paths, here and below. */
    char *linker;
    char *objcopy;
    char *addr2line;
    char *valgrind; /* NULL when memory is not checked */
    char *harness;
    char *runtime; /* the compiler's own library, libgcc.a */
    char *compiler_version;
    bool is_clang;
} Toolchain;

/* The sandbox for the harness's protocol. */
Sandbox *toolchain_probe_sandbox(void);

/* The compiler is $PATHGRADE_CC, else the first of gcc, cc and clang on the PATH. */
Toolchain *toolchain_find(const Sandbox *sandbox, const char *scratch, bool memcheck,
                          GError **error);
void toolchain_free(Toolchain *tools);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Toolchain, toolchain_free)

#endif

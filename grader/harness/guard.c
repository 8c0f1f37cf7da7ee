#include "harness/guard.h"

#include "harness/frames.h"
#include "harness/state.h"
#include "harness/stop.h"

#include <string.h>
#include <sys/mman.h>

/* The compiled code keeps a shadow byte for every 8 of the stack: 0 if all may be used, 1 to 7 if
 * only so many may, and below 0 if none. */
#if defined(__x86_64__)
#define SHADOW_OFFSET 0x7fff8000UL
#else
#define SHADOW_OFFSET (1UL << 36U)
#endif
enum { GRANULE = 8, ALLOCA_GAP = 32, POISONED = -1, MARGIN_BYTES = 4 << 20 };

/* The part of the stack that has a shadow. */
static uintptr_t lowest;
static uintptr_t highest;

static int8_t *shadow_of(uintptr_t address) {
    return (int8_t *)(address / GRANULE + SHADOW_OFFSET); // NOLINT(performance-no-int-to-ptr)
}

/* The declarations are for the compiler's warnings, and the names are those that it calls. */
#define HOOK(name, ...)                                                                            \
    EXPORT void name(__VA_ARGS__);                                                                 \
    void name(__VA_ARGS__)

HOOK(__asan_init, void) {
    const uintptr_t page_of_shadow = (uintptr_t)GRANULE << 16U;
    if (highest != 0) {
        return;
    }

    highest = ((uintptr_t)harness.stack_base / page_of_shadow + 1) * page_of_shadow;
    lowest = highest - ((uintptr_t)harness.plan->stack_mb << 20U) - MARGIN_BYTES;

    void *first = shadow_of(lowest);
    if (mmap(first, (highest - lowest) / GRANULE, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != first) {
        stop_case(END_NOT_LOADED, 0, "there is no room for the stack's shadow");
    }
}

HOOK(__asan_version_mismatch_check_v8, void) {
}

/* A longjmp leaves frames that never clear their shadows. */
HOOK(__asan_handle_no_return, void) {
    madvise(shadow_of(lowest), (highest - lowest) / GRANULE, MADV_DONTNEED);
}

HOOK(__asan_alloca_poison, uintptr_t array, uintptr_t size) {
    uintptr_t end = array + size;
    uintptr_t gap_end = (end + ALLOCA_GAP - 1) / ALLOCA_GAP * ALLOCA_GAP + ALLOCA_GAP;

    if (array >= lowest + ALLOCA_GAP && end >= array && gap_end <= highest) {
        memset(shadow_of(array - ALLOCA_GAP), POISONED, ALLOCA_GAP / GRANULE);
        memset(shadow_of(end), POISONED, gap_end / GRANULE - end / GRANULE);
        *shadow_of(end) = (int8_t)(end % GRANULE != 0 ? (int)(end % GRANULE) : POISONED);
    }
}

HOOK(__asan_allocas_unpoison, uintptr_t top, uintptr_t bottom) {
    if (top >= lowest && top < bottom && bottom <= highest) {
        memset(shadow_of(top), 0, (bottom - top) / GRANULE);
    }
}

/* The case goes on, so that what follows from the fault can be put down to it. */
static void note(HeapState state, const void *site) {
    case_note_fault(state, site_of(site));
}

void guard_check_range(const void *memory, size_t size, const void *site) {
    uintptr_t first = (uintptr_t)memory;
    if (first < lowest || first >= highest) {
        return;
    }

    uintptr_t end = size < highest - first ? first + size : highest;
    for (uintptr_t at = first; at < end; at = (at / GRANULE + 1) * GRANULE) {
        uintptr_t last = (at | (GRANULE - 1)) < end ? at | (GRANULE - 1) : end - 1;
        int8_t usable = *shadow_of(at);
        if (usable != 0 && (int)(last % GRANULE) >= usable) {
            note(STACK_ARRAY_OVERRUN, site);
            return;
        }
    }
}

/* What lies below the caller's frame belongs to a function that has returned. */
static void check_access(const void *memory, size_t size, const void *site, const void *frame) {
    if ((uintptr_t)memory >= lowest && memory < frame) {
        note(STACK_FRAME_GONE, site);
    }
    guard_check_range(memory, size, site);
}

#define CHECK(size) check_access(memory, size, __builtin_return_address(0), __builtin_dwarf_cfa())
#define ACCESS_OF(size)                                                                            \
    HOOK(__asan_load##size##_noabort, const void *memory) {                                        \
        CHECK(size);                                                                               \
    }                                                                                              \
    HOOK(__asan_store##size##_noabort, const void *memory) {                                       \
        CHECK(size);                                                                               \
    }

ACCESS_OF(1)
ACCESS_OF(2)
ACCESS_OF(4)
ACCESS_OF(8)
ACCESS_OF(16)

HOOK(__asan_loadN_noabort, const void *memory, size_t size) {
    CHECK(size);
}

HOOK(__asan_storeN_noabort, const void *memory, size_t size) {
    CHECK(size);
}

/* Clang sends its own copies here, and uses no result. */
HOOK(__asan_memmove, void *memory, const void *from, size_t size) {
    CHECK(size);
    guard_check_range(from, size, __builtin_return_address(0));
    memmove(memory, from, size);
}

EXPORT void __asan_memcpy(void *memory, const void *from, size_t size)
    __attribute__((alias("__asan_memmove")));

HOOK(__asan_memset, void *memory, int byte, size_t size) {
    CHECK(size);
    memset(memory, byte, size);
}

/* malloc, for everything in this process.
 *
 * Natively each block has a header and two guards. They give the memory limit, show leaks and
 * overruns on cases too large for memcheck, and tell whether a returned path came from malloc.
 * Under memcheck and in a bare run the blocks are libc's own, untouched, and are only counted.
 */
#include "harness/heap.h"
#include "harness/frames.h"
#include "harness/stop.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *memory);

enum {
    GUARD_BYTES = 16,
    GUARD_FILL = 0xfd,
    DIRTY_FILL = 0xa5,
    MOST_FILLED_BYTES = 256 << 10, /* A huge block that is never touched must stay cheap. */
    BLOCK_COST_BYTES = 112 /* the header, the guards and libc's own share */,
    LIVE = 0x11feb10c
};

typedef struct Block {
    struct Block *older;
    struct Block *newer;
    void *base;
    void *site;
    size_t size;
    uint32_t call;
    uint32_t seal; /* Last, where libc does not write once the block is freed. */
    unsigned char guard[GUARD_BYTES];
} Block;

static Block *newest;
static HeapUse live;
static HeapUse live_at_call;
static uint32_t call_number;
static bool dirty_fill;
static bool is_spoiled;
static void *last_grown_at;

static uint32_t seal_for(const Block *block) {
    return LIVE ^ (uint32_t)(uintptr_t)block;
}

static void fill(void *memory, int byte, size_t size) {
    memset(memory, byte, size < MOST_FILLED_BYTES ? size : MOST_FILLED_BYTES);
}

static void check_limit(size_t size) {
    if (harness.record == NULL) {
        return;
    }

    long limit = (long)harness.plan->memory_mb << 20U;
    long used =
        live.bytes - live_at_call.bytes + (live.blocks - live_at_call.blocks) * BLOCK_COST_BYTES;
    if (size > (size_t)limit || used + (long)size > limit) {
        stop_case(END_MEMORY_LIMIT, harness.plan->memory_mb, "%s", "");
    }
}

static void add_bytes(long bytes) {
    live.bytes += bytes;
    long held = live.bytes - live_at_call.bytes;
    if (harness.graph != NULL && held > harness.record->peak_bytes) {
        harness.record->peak_bytes = held < INT32_MAX ? (int32_t)held : INT32_MAX;
    }
}

static bool uses_libc(void) {
    return under_memcheck() || (harness.plan != NULL && harness.plan->is_bare);
}

/* No machine has so much, so a whole program is told that as libc would tell it. */
static bool is_absurd(size_t size) {
    if (harness.leave_program == NULL || size < (size_t)1 << 40U) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

/* libc keeps it just before the block, with flags in the lowest bits. */
static size_t libc_size_of(const void *memory) {
    return ((const size_t *)memory)[-1] & ~(size_t)7;
}

/* Adds one of libc's blocks to what is live, or with a `sign` of -1 takes it off. A bare run is
 * held to the limit by what its blocks really take. */
static void count(void *memory, int sign) {
    live.blocks += memory != NULL ? sign : 0;
    if (memory != NULL && !under_memcheck()) {
        live.bytes += sign * (long)(libc_size_of(memory));
    }
}

static void *counted(void *memory, size_t size) {
    count(memory, 1);

    bool ran_out = memory == NULL && size > 0 && !is_absurd(size);
    if (!under_memcheck() &&
        (ran_out || live.bytes - live_at_call.bytes > (long)harness.plan->memory_mb << 20U)) {
        stop_case(END_MEMORY_LIMIT, harness.plan->memory_mb, "%s", "");
    }
    return memory;
}

static void *allocate(size_t size, size_t alignment, bool zeroed, void *site) {
    if (is_absurd(size)) {
        return NULL;
    }

    check_limit(size);
    size_t total = sizeof(Block) + alignment + size + GUARD_BYTES;
    char *base = zeroed ? __libc_calloc(1, total) : __libc_malloc(total);
    if (base == NULL) {
        stop_case(END_MEMORY_LIMIT, harness.plan->memory_mb, "%s", "");
    }

    char *memory = base + sizeof(Block);
    memory += alignment == 0 ? 0 : -(uintptr_t)memory % alignment;

    Block *block = (Block *)memory - 1;
    *block = (Block){.older = newest,
                     .base = base,
                     .site = harness.caller != NULL ? harness.caller : site,
                     .size = size,
                     .call = call_number,
                     .seal = seal_for(block)};

    if (newest != NULL) {
        newest->newer = block;
    }

    newest = block;
    memset(block->guard, GUARD_FILL, GUARD_BYTES);
    memset(memory + size, GUARD_FILL, GUARD_BYTES);
    if (!zeroed) {
        fill(memory, dirty_fill ? DIRTY_FILL : 0, size);
    }

    add_bytes((long)size);
    live.blocks++;
    return memory;
}

/* Reading the header of a wild pointer may fault, and that is then the verdict's cause. */
static Block *find_block(const void *memory) {
    Block *block = (Block *)memory - 1;
    harness.crash_means = END_INVALID_FREE;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    bool is_live = (uintptr_t)memory % 16 == 0 && block->seal == seal_for(block);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    harness.crash_means = END_NONE;
    return is_live ? block : NULL;
}

static void note(HeapState state, const void *site) {
    if (harness.record->heap_state == HEAP_SOUND) {
        case_note_fault(state, site != NULL ? site_of(site) : innermost_site());
    }
}

static void check_guards(const Block *block) {
    const unsigned char *after = (const unsigned char *)(block + 1) + block->size;
    is_spoiled |= after[GUARD_BYTES - 1] != GUARD_FILL;

    for (int i = 0; i < GUARD_BYTES; i++) {
        if (block->guard[i] != GUARD_FILL || after[i] != GUARD_FILL) {
            note(after[i] != GUARD_FILL ? HEAP_WRITTEN_AFTER : HEAP_WRITTEN_BEFORE, block->site);
            return;
        }
    }
}

bool heap_is_spoiled(void) {
    return is_spoiled;
}

bool heap_may_free(const void *memory) {
    const Block *block = find_block(memory);
    if (block == NULL) {
        note(HEAP_FREED_WRONGLY, NULL);
    } else {
        check_guards(block);
    }
    return block != NULL;
}

static void release(Block *block, void *site) {
    if (block->older != NULL) {
        block->older->newer = block->newer;
    }

    *(block->newer != NULL ? &block->newer->older : &newest) = block->older;
    live.blocks--;
    live.bytes -= (long)block->size;
    block->seal = ~seal_for(block);
    block->site = site;
    if (dirty_fill) {
        fill(block + 1, DIRTY_FILL, block->size);
    }
    __libc_free(block->base);
}

EXPORT void *malloc(size_t size) {
    return uses_libc() ? counted(__libc_malloc(size), size)
                       : allocate(size, 0, false, __builtin_return_address(0));
}

EXPORT void *calloc(size_t items, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(items, size, &total)) {
        total = SIZE_MAX;
    }
    return uses_libc() ? counted(__libc_calloc(items, size), total)
                       : allocate(total, 0, true, __builtin_return_address(0));
}

EXPORT void *memalign(size_t alignment, size_t size) {
    if (uses_libc()) {
        return counted(__libc_memalign(alignment, size), size);
    }
    check_limit(alignment);
    return allocate(size, alignment, false, __builtin_return_address(0));
}

EXPORT void *aligned_alloc(size_t alignment, size_t size) __attribute__((alias("memalign")));

EXPORT int posix_memalign(void **memory, size_t alignment, size_t size) {
    *memory = memalign(alignment, size);
    return *memory != NULL ? 0 : ENOMEM;
}

EXPORT void free(void *memory) {
    if (memory == NULL) {
        return;
    }
    if (uses_libc()) {
        count(memory, -1);
        __libc_free(memory);
    } else if (heap_may_free(memory) && harness.take_moment == NULL) {
        /* A watched run keeps its blocks, so that they can be shown as it returns. */
        release((Block *)memory - 1, __builtin_return_address(0));
    }
}

/* Growing by one element at a time must stay as cheap as libc makes it. */
static void *resize(Block *block, size_t size, void *site) {
    size_t old_size = block->size;
    check_limit(size > old_size ? size - old_size : 0);
    block->seal = 0;
    block = __libc_realloc(block, sizeof(Block) + size + GUARD_BYTES);
    if (block == NULL) {
        stop_case(END_MEMORY_LIMIT, harness.plan->memory_mb, "%s", "");
    }

    block->base = block;
    block->size = size;
    block->seal = seal_for(block);
    if (block->older != NULL) {
        block->older->newer = block;
    }
    *(block->newer != NULL ? &block->newer->older : &newest) = block;

    char *memory = (char *)(block + 1);
    if (size > old_size) {
        fill(memory + old_size, dirty_fill ? DIRTY_FILL : 0, size - old_size);
    }

    memset(memory + size, GUARD_FILL, GUARD_BYTES);
    last_grown_at = size > old_size ? site : last_grown_at;
    add_bytes((long)size - (long)old_size);
    return memory;
}

EXPORT void *realloc(void *memory, size_t size) {
    if (is_absurd(size)) {
        return NULL;
    }
    if (uses_libc()) {
        count(memory, -1);
        return counted(__libc_realloc(memory, size), size);
    }
    if (memory == NULL) {
        return allocate(size, 0, false, __builtin_return_address(0));
    }
    if (!heap_may_free(memory)) {
        stop_case(END_INVALID_FREE, 0, "realloc was given a pointer that is not a live block");
    }

    Block *block = (Block *)memory - 1;
    if (size > 0 && block->base == block) {
        return resize(block, size, __builtin_return_address(0));
    }

    void *moved = size == 0 ? NULL : allocate(size, 0, false, block->site);
    if (moved != NULL) {
        memcpy(moved, memory, size < block->size ? size : block->size);
    }

    release(block, __builtin_return_address(0));
    return moved;
}

EXPORT size_t malloc_usable_size(void *memory) {
    if (memory != NULL && uses_libc()) {
        size_t (*libc_own)(void *) = NULL;
        void *found = dlsym(RTLD_NEXT, "malloc_usable_size");
        memcpy(&libc_own, &found, sizeof libc_own);
        return libc_own(memory);
    }

    const Block *block = memory != NULL ? find_block(memory) : NULL;
    return block != NULL ? block->size : 0;
}

bool heap_block_size(const void *memory, size_t *size) {
    const Block *block = find_block(memory);
    const Block *freed = (const Block *)memory - 1;
    if (block == NULL && (uintptr_t)memory % 16 == 0 && freed->seal == ~seal_for(freed)) {
        note(HEAP_RETURNED_FREED, freed->site);
    }
    *size = block != NULL ? block->size : 0;
    return block != NULL;
}

long heap_live_blocks(void) {
    return live.blocks;
}

long heap_live_bytes(void) {
    return live.bytes + live.blocks * BLOCK_COST_BYTES;
}

void heap_begin_call(bool dirty) {
    call_number++;
    last_grown_at = NULL;
    dirty_fill = dirty;
    live_at_call = live;
}

HeapUse heap_end_call(uint32_t *oldest_site) {
    *oldest_site = last_grown_at != NULL ? site_of(last_grown_at) : 0;
    for (const Block *block = newest; block != NULL && block->call == call_number;
         block = block->older) {
        check_guards(block);
        uint32_t site = site_of(block->site);
        *oldest_site = site != 0 ? site : *oldest_site;
    }

    dirty_fill = false;
    return (HeapUse){live.blocks - live_at_call.blocks, live.bytes - live_at_call.bytes};
}

void heap_list_blocks(bool (*take)(HeapBlock block)) {
    for (const Block *block = newest; block != NULL && block->seal == seal_for(block);
         block = block->older) {
        if (!take((HeapBlock){(const char *)(block + 1), block->size, block->site,
                              block->call == call_number})) {
            return;
        }
    }
}

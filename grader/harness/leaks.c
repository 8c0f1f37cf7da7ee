/* The search is memcheck's. Any word that holds an address in a block is taken for a pointer to it,
 * so a leak may be missed, but a block that is still in use is never called one. */
#include "harness/leaks.h"

#include "harness/frames.h"
#include "harness/heap.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

typedef struct {
    HeapBlock block;
    bool is_held;
} Entry;

typedef struct {
    Entry *entries; /* the case's blocks, by address */
    size_t count;
    size_t *unread; /* those that are held, and whose own pointers have not been followed */
    size_t unread_count;
    size_t held_count;
} Search;

static Search search;

static bool all_are_held(void) {
    return search.held_count == search.count;
}

/* The address just past a block counts too, as a loop leaves it. */
static void hold(uintptr_t address) {
    size_t low = 0;
    for (size_t high = search.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *((uintptr_t)search.entries[middle].block.memory <= address ? &low : &high) = middle;
    }

    Entry *entry = &search.entries[low];
    if (!entry->is_held && address - (uintptr_t)entry->block.memory <= entry->block.size) {
        entry->is_held = true;
        search.held_count++;
        search.unread[search.unread_count++] = low;
    }
}

static void hold_all_in(const void *memory, size_t size) {
    size_t padding = -(uintptr_t)memory % sizeof(uintptr_t);
    const uintptr_t *words = (const uintptr_t *)((const char *)memory + padding);
    size_t count = size > padding ? (size - padding) / sizeof(uintptr_t) : 0;
    uintptr_t lowest = (uintptr_t)search.entries[0].block.memory;

    for (size_t i = 0; i < count && !all_are_held(); i++) {
        if (words[i] >= lowest) {
            hold(words[i]);
        }
    }
}

static void follow_from(const void *memory, size_t size) {
    hold_all_in(memory, size);
    while (search.unread_count > 0) {
        HeapBlock block = search.entries[search.unread[--search.unread_count]].block;
        hold_all_in(block.memory, block.size);
    }
}

/* The harness itself has no name, and holds nothing of the program's. */
static int follow_globals(struct dl_phdr_info *object, size_t size __attribute__((unused)),
                          void *unused __attribute__((unused))) {
    for (int i = 0; object->dlpi_name[0] != '\0' && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];
        if (part->p_type == PT_LOAD && (part->p_flags & PF_W) != 0) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            follow_from((const void *)(object->dlpi_addr + part->p_vaddr), part->p_memsz);
        }
        if (part->p_type == PT_TLS && object->dlpi_tls_data != NULL) {
            hold((uintptr_t)object->dlpi_tls_data);
            follow_from(object->dlpi_tls_data, part->p_memsz);
        }
    }
    return all_are_held();
}

static bool add_if_new(HeapBlock block) {
    if (block.is_of_this_call) {
        search.entries[search.count++] = (Entry){.block = block};
    }
    return block.is_of_this_call;
}

static bool follow_if_old(HeapBlock block) {
    if (!block.is_of_this_call) {
        follow_from(block.memory, block.size);
    }
    return !all_are_held();
}

/* A heap sort, since qsort would call malloc. */
static void sift_down(size_t at, size_t count) {
    Entry *all = search.entries;
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && all[child + 1].block.memory > all[child].block.memory;
        if (all[at].block.memory >= all[child].block.memory) {
            return;
        }

        Entry moved = all[at];
        all[at] = all[child];
        all[child] = moved;
    }
}

static void sort_by_address(void) {
    for (size_t at = search.count / 2; at-- > 0;) {
        sift_down(at, search.count);
    }
    for (size_t end = search.count; end-- > 1;) {
        Entry highest = search.entries[0];
        search.entries[0] = search.entries[end];
        search.entries[end] = highest;
        sift_down(0, end);
    }
}

static void record_lost_blocks(void) {
    Record *record = harness.record;
    for (size_t i = 0; i < search.count; i++) {
        const Entry *entry = &search.entries[i];
        if (!entry->is_held) {
            record->leaked_blocks++;
            record->leaked_bytes += (uint32_t)entry->block.size;
            record->leak_site =
                record->leak_site != 0 ? record->leak_site : site_of(entry->block.site);
        }
    }
}

/* libc keeps some blocks with the thread, such as strerror's text. */
static void follow_thread(void) {
    const uint32_t *size = dlsym(RTLD_DEFAULT, "_thread_db_sizeof_pthread");
    if (size != NULL) {
        follow_from((const void *)pthread_self(), *size); // NOLINT(performance-no-int-to-ptr)
    }
}

static __attribute__((noinline)) void follow_stack(void) {
    const char *top = __builtin_frame_address(0);
    follow_from(top, (size_t)(harness.stack_base - top));
}

void leaks_find(bool with_stack) {
    size_t most = (size_t)heap_live_blocks() + 1;
    size_t bytes = most * (sizeof(Entry) + sizeof(size_t));
    Entry *entries = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (entries == MAP_FAILED) {
        return;
    }

    search = (Search){.entries = entries, .unread = (size_t *)(entries + most)};
    heap_list_blocks(add_if_new);
    sort_by_address();

    if (search.count > 0) {
        dl_iterate_phdr(follow_globals, NULL);
        heap_list_blocks(follow_if_old);
    }
    if (!all_are_held()) {
        follow_thread();
    }
    if (with_stack) {
        __builtin_unwind_init(); /* This puts the registers on the stack. */
        follow_stack();
    }

    record_lost_blocks();
    munmap(entries, bytes);
}

#include "harness/frames.h"

#include <link.h>
#include <string.h>
#include <unwind.h>

enum { MOST_FRAMES = 48 };

typedef struct {
    uintptr_t base;
    uintptr_t end;
    uintptr_t data; /* its global variables */
    size_t data_size;
    const ElfW(Dyn) * tags;
} Span;

typedef struct {
    uint32_t sites[MOST_FRAMES];
    int count;
    int frames;
    int wanted;
} Walk;

static int find_object(struct dl_phdr_info *object, size_t size __attribute__((unused)),
                       void *data) {
    Span *span = data;
    if (strcmp(object->dlpi_name, harness.plan->object) != 0) {
        return 0;
    }

    span->base = object->dlpi_addr;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];
        if (part->p_type == PT_LOAD && (part->p_flags & PF_X) != 0) {
            span->end = span->base + part->p_vaddr + part->p_memsz;
        }
        if (part->p_type == PT_LOAD && (part->p_flags & PF_W) != 0) {
            span->data = span->base + part->p_vaddr;
            span->data_size = part->p_memsz;
        }
        if (part->p_type == PT_DYNAMIC) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            span->tags = (const ElfW(Dyn) *)(span->base + part->p_vaddr);
        }
    }
    return 1;
}

static Span code;

void frames_forget_code(void) {
    code = (Span){0};
}

void frames_find_code(void) {
    dl_iterate_phdr(find_object, &code);
}

uint32_t site_if_loaded(const void *instruction) {
    uintptr_t address = (uintptr_t)instruction;
    return address > code.base && address < code.end ? (uint32_t)(address - code.base) : 0;
}

/* A constructor runs while its object is still being loaded. */
static uint32_t offset_of(uintptr_t address) {
    if (code.end == 0) {
        frames_find_code();
    }
    return site_if_loaded((const void *)address); // NOLINT(performance-no-int-to-ptr)
}

/* A return address may belong to the next line, and the byte before it is inside the call. */
uint32_t site_of(const void *address) {
    return offset_of((uintptr_t)address - 1);
}

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *data) {
    Walk *walk = data;
    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    uint32_t site = offset_of(address - !is_exact);

    if (site != 0) {
        walk->sites[walk->count++] = site;
    }

    bool done = ++walk->frames == MOST_FRAMES || walk->count == walk->wanted;
    return done ? _URC_END_OF_STACK : _URC_NO_REASON;
}

uint32_t innermost_site(void) {
    Walk walk = {.wanted = 1};
    _Unwind_Backtrace(note_frame, &walk);
    return walk.sites[0];
}

bool student_is_recursing(void) {
    Walk walk = {.wanted = MOST_FRAMES};
    _Unwind_Backtrace(note_frame, &walk);
    for (int i = 0; i < walk.count; i++) {
        for (int j = 0; j < i; j++) {
            if (walk.sites[i] == walk.sites[j]) {
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    WatchedFrame *frames;
    int count;
    int walked;
} Collection;

/* The unwinder gives with each frame the address at which the one that it called begins. */
static _Unwind_Reason_Code collect_frame(struct _Unwind_Context *context, void *data) {
#if defined(__x86_64__)
    enum { FRAME_POINTER = 6 };
#else
    enum { FRAME_POINTER = 29 };
#endif
    Collection *found = data;
    if (found->count > 0 && found->frames[found->count - 1].high == 0) {
        found->frames[found->count - 1].high = _Unwind_GetCFA(context);
    }

    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    uint32_t site = offset_of(address - !is_exact);
    if (found->count == MOST_WATCHED_FRAMES || ++found->walked == MOST_FRAMES) {
        return _URC_END_OF_STACK;
    }
    if (site != 0) {
        found->frames[found->count++] =
            (WatchedFrame){.site = site,
                           .low = _Unwind_GetCFA(context),
                           .pointer = _Unwind_GetGR(context, FRAME_POINTER)};
    }
    return _URC_NO_REASON;
}

int frames_collect(WatchedFrame *frames) {
    Collection found = {.frames = frames};
    _Unwind_Backtrace(collect_frame, &found);
    return found.count;
}

static uintptr_t value_of_tag(int wanted) {
    for (const ElfW(Dyn) *tag = code.tags; tag != NULL && tag->d_tag != DT_NULL; tag++) {
        if (tag->d_tag == wanted) {
            return tag->d_un.d_val;
        }
    }
    return 0;
}

void frames_run_destructors(void) {
    typedef void (*Destructor)(void);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const Destructor *all = (const Destructor *)(code.base + value_of_tag(DT_FINI_ARRAY));

    for (size_t i = value_of_tag(DT_FINI_ARRAYSZ) / sizeof all[0]; i-- > 0;) {
        all[i]();
    }
}

uintptr_t frames_code_base(void) {
    return code.base;
}

uintptr_t frames_globals(size_t *size) {
    *size = code.data_size;
    return code.data;
}

#include "harness/watch.h"

#include "harness/frames.h"
#include "harness/heap.h"
#include "harness/state.h"

#include <string.h>

enum { MOST_LINES = 4096, MOST_BLOCKS = 200, KEPT_OF_A_BLOCK = 4096, KEPT_OF_OTHERS = 2 << 20 };

/* Enough for the last moment, whatever came before. */
enum { SPARE_BYTES = (MOST_WATCHED_FRAMES + 2) * KEPT_OF_OTHERS };

/* The lines that ran since the last moment, and for each a slot that says so. */
static uint64_t lines[MOST_LINES];
static int line_count;
static int32_t seen[4 * MOST_LINES];
static int32_t latest_line;

static Moment *moment;
static char *next;

static void put(const void *bytes, size_t size) {
    memcpy(next, bytes, size);
    next += padded_to_8(size);
}

static void put_region(uintptr_t address, size_t size, size_t most, bool is_block) {
    Region region = {address, size, (uint32_t)(size < most ? size : most), is_block};

    put(&region, sizeof region);
    put((const void *)address, region.kept); // NOLINT(performance-no-int-to-ptr)
    moment->region_count++;
}

static bool put_block(HeapBlock block) {
    put_region((uintptr_t)block.memory, block.size, KEPT_OF_A_BLOCK, true);
    return moment->region_count < MOST_BLOCKS;
}

static void put_memory(void) {
    WatchedFrame frames[MOST_WATCHED_FRAMES];
    moment->frame_count = frames_collect(frames);
    put(frames, (size_t)moment->frame_count * sizeof frames[0]);

    /* A function that calls no other may keep its variables just below the stack's top. */
    enum { RED_ZONE = 128 };
    for (int i = 0; i < moment->frame_count; i++) {
        if (frames[i].low < frames[i].high) {
            put_region(frames[i].low - RED_ZONE, frames[i].high - frames[i].low + RED_ZONE,
                       KEPT_OF_OTHERS, false);
        }
    }

    size_t size = 0;
    uintptr_t globals = frames_globals(&size);
    put_region(globals, size, KEPT_OF_OTHERS, false);
    heap_list_blocks(put_block);
}

static void take_moment(MomentKind kind) {
    static int count;
    WatchHeader *header =
        (WatchHeader *)((char *)harness.log + padded_to_8(harness.plan->log_bytes));
    char *first = (char *)(header + 1);
    bool is_last = kind == MOMENT_STOP || kind == MOMENT_END;
    if (!is_last &&
        (count++ >= MOST_MOMENTS || header->used_bytes > WATCH_BYTES - 2 * SPARE_BYTES)) {
        return;
    }

    const Record *record = harness.record;
    int answered = harness.bytes_printed != NULL ? harness.bytes_printed() : record->answer_length;
    moment = (Moment *)(first + header->used_bytes);
    *moment = (Moment){.kind = (int32_t)kind,
                       .step = kind == MOMENT_VISIT ? record->visit_count
                                                    : answered + (kind != MOMENT_PRINT),
                       .line_count = line_count,
                       .latest_line = latest_line,
                       .code_base = frames_code_base()};
    next = (char *)(moment + 1);

    put(lines, (size_t)line_count * sizeof lines[0]);
    memset(seen, 0, sizeof seen);
    line_count = 0;

    /* Unwinding a smashed stack may fault, and the lines are worth having even then. */
    Moment bare = *moment;
    if (kind == MOMENT_STOP) {
        moment->kind = MOMENT_END;
        header->used_bytes = (uint64_t)(next - first);
        bare.line_count = 0;
        moment = (Moment *)next;
        put(&bare, sizeof bare);
    }

    if (kind != MOMENT_END) {
        put_memory();
    }
    header->used_bytes = (uint64_t)(next - first);
}

void watch_begin(void) {
    harness.take_moment = take_moment;
}

/* A watched build calls these before each statement, and before its functions return. */
EXPORT void pathgrade_line(int line);
void pathgrade_line(int line) {
    int32_t *slot = &seen[(unsigned)(line + line / LINES_IN_A_FILE * 1009) % (4 * MOST_LINES)];

    latest_line = line;
    if (*slot != line && line_count < MOST_LINES) {
        *slot = line;
        lines[line_count++] = (uint64_t)line;
    }
}

EXPORT void pathgrade_return(void);
void pathgrade_return(void) {
    take_moment(MOMENT_RETURN);
}

/* And this after each statement that may print. */
EXPORT void pathgrade_printed(void);
void pathgrade_printed(void) {
    static int printed_before;
    int printed = harness.bytes_printed != NULL ? harness.bytes_printed() : 0;

    if (printed > printed_before) {
        printed_before = printed;
        take_moment(MOMENT_PRINT);
    }
}

/* What a watched run leaves at the end of its log: copies of the program's memory at some moments.
 * The harness knows no types. The inspector reads the copies later, by the debugging data.
 *
 *     WatchHeader, then for each moment: Moment, its lines, its frames, and each Region with its
 * bytes
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { WATCH_BYTES = 48 << 20, MOST_MOMENTS = 400, MOST_WATCHED_FRAMES = 6 };

/* A line's number holds its file's too. */
enum { LINES_IN_A_FILE = 1 << 20 };

typedef enum {
    MOMENT_VISIT,  /* just after graph_visit has logged a node */
    MOMENT_RETURN, /* just before one of the exercise's functions returns */
    MOMENT_PRINT,  /* just after a program has printed */
    MOMENT_STOP,
    MOMENT_END /* It has only the lines that ran last. */
} MomentKind;

typedef struct {
    uint64_t used_bytes; /* after this header */
} WatchHeader;

typedef struct {
    int32_t kind;
    int32_t
        step; /* the visit, from 1, or the bytes printed; else one more than the answers so far */
    int32_t line_count; /* that ran since the moment before, as uint64_t */
    int32_t frame_count;
    int32_t region_count;
    int32_t latest_line;
    uint64_t code_base;
} Moment;

typedef struct {
    uint64_t site;
    uint64_t low; /* The frame is the stack from here up to its caller's. */
    uint64_t high;
    uint64_t pointer; /* the frame pointer's register */
} WatchedFrame;

typedef struct {
    uint64_t address;
    uint64_t size;
    uint32_t kept;     /* So many of its first bytes follow, padded to 8. */
    uint32_t is_block; /* from malloc */
} Region;

static inline size_t padded_to_8(size_t bytes) {
    return (bytes + 7) / 8 * 8;
}

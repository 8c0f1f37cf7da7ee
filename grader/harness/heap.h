/* What the harness's own malloc knows. */
#pragma once

#include "harness/state.h"

typedef struct {
    long blocks;
    long bytes;
} HeapUse;

void heap_begin_call(bool dirty);
HeapUse heap_end_call(uint32_t *oldest_site); /* what the call left allocated, net */
long heap_live_blocks(void);
long heap_live_bytes(void);
bool heap_is_spoiled(void); /* A write went right through a guard, and may have gone further. */
bool heap_may_free(const void *memory);                 /* If not, the fault is noted. */
bool heap_block_size(const void *memory, size_t *size); /* false if it is not live */

typedef struct {
    const char *memory;
    size_t size;
    const void *site; /* where malloc returned to */
    bool is_of_this_call;
} HeapBlock;

/* Gives each live block, the newest first, until `take` says no. */
void heap_list_blocks(bool (*take)(HeapBlock block));

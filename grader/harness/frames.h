/* Finds the student's own code on the call stack. A site is an offset in it, or 0. */
#pragma once

#include "harness/watch_protocol.h"

#include "harness/state.h"

/* The code is found once it is loaded: a wild write may later wreck the loader's lists. */
void frames_find_code(void);
void frames_forget_code(void);

uint32_t site_of(const void *address);
uint32_t innermost_site(void);
bool student_is_recursing(void);

/* The site of an instruction, or 0 while the code is being loaded. A signal handler may call it. */
uint32_t site_if_loaded(const void *instruction);

/* Fills in the student's innermost frames, up to MOST_WATCHED_FRAMES. Returns how many. */
int frames_collect(WatchedFrame *frames);

/* Those of the student's object, which libc's exit would run only after our own last step. */
void frames_run_destructors(void);

uintptr_t frames_code_base(void);
uintptr_t frames_globals(size_t *size);

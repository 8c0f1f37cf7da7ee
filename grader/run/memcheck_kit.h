/* Files beside the harness that let valgrind start sooner. */
#pragma once

#include "base/error.h"

#define REHEARSAL_LIBRARY "rehearsal.so"

/* Writes the library for the harness's rehearsal and, on x86-64, copies of libc and libm without
 * their build ids. By those ids valgrind would find debug data that takes half its start-up to
 * read, and gives only line numbers inside libc, which no report shows. */
bool memcheck_kit_unpack(const char *folder, const char *libc, const char *libm, GError **error);

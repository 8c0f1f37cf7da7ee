/* A Result without its quiz, as bytes, so that new prices or a new key can mark it again without
 * running code.
 *
 * This is a cache, and no stored format: the fingerprint covers the grader itself and the course,
 * so only the build that wrote the bytes ever reads them. */
#pragma once

#include "model/result.h"

GBytes *evidence_write(const Result *result, const char *fingerprint);

/* NULL if the bytes are damaged, or were written with another fingerprint. */
Result *evidence_read(GBytes *bytes, const Course *course, const char *fingerprint);

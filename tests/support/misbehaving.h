/* The programs in tests/misbehaving/, and the targets that they aim at. */
#ifndef SUPPORT_MISBEHAVING_H
#define SUPPORT_MISBEHAVING_H

#include "support/support.h"

/* What goes above each: it names the targets, and defines solve() and ESCAPED(). */
const char *misbehaving_prelude(void);

/* A line of its opening comment; or NULL. */
const char *misbehaving_field(const char *source, const char *name);

/* The layers that its guard names, as a Launch has them. */
unsigned layers_of_guard(const char *guard);

#endif

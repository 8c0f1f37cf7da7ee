/* Puts a value into words, from its type and a copy of the memory. */
#pragma once

#include "harness/watch_protocol.h"

#include <elfutils/libdw.h>
#include <glib.h>
#include <stdbool.h>

typedef struct {
    Region region;
    const char *bytes;
} Copy;

/* One frame of one moment. */
typedef struct {
    const GArray *copies; /* of Copy */
    WatchedFrame frame;
    uint64_t frame_base;
    uint64_t code_base;
    int node_count; /* 0 unless the case is a graph */
} View;

/* Works out a location, or a length, of unoptimised code. */
bool view_evaluate(const View *view, Dwarf_Attribute *expression, uint64_t *value);

/* Takes a variable's name, its value, and whether that has an entry for each node. */
typedef void TakeValue(void *data, const char *name, const char *value, bool is_by_node);

/* A struct is given field by field, as "queue->size". What cannot be shown is left out. */
void view_show_variable(const View *view, Dwarf_Die *variable, TakeValue *take, void *data);

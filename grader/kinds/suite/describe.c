#include "kinds/suite/describe.h"

#include "base/operation.h"
#include "base/text.h"
#include "kinds/describe.h"
#include "kinds/suite/operations.h"

/* A long run is told by its counts. */
static void note_operations(GPtrArray *notes, const Case *run, const Exercise *container) {
    enum { MOST_TOLD = 40 };
    const GArray *operations = operations_of(run);
    g_autoptr(GPtrArray) words = texts_new();
    int pops = 0;

    for (guint i = 0; i < operations->len; i++) {
        Operation operation = g_array_index(operations, Operation, i);
        pops += operation.node == POP;
        if (operation.node == POP) {
            texts_add(words, "pop");
        } else if (container->container == CONTAINER_LOWEST) {
            texts_add(words, "push %d at %d", operation.node, operation.priority);
        } else {
            texts_add(words, "push %d", operation.node);
        }
    }

    g_autofree char *list = text_joined(words, ", ");
    if (operations->len <= MOST_TOLD) {
        texts_add(notes, "the shortest failing run found is: %s", list);
    } else {
        texts_add(notes,
                  "the shortest failing run found has %d pushes and %d pop%s, and the JSON report "
                  "lists them",
                  (int)operations->len - pops, pops, text_plural(pops));
    }
}

static void note_wrong_pop(GPtrArray *notes, const OperationsCase *verdict) {
    if (verdict->due_node == SAID_EMPTY) {
        texts_add(notes, "at the last pop it is empty, and says that it is not");
    } else if (verdict->given_node == SAID_EMPTY) {
        texts_add(notes, "at the last pop it says that it is empty, and node %d is still in it",
                  verdict->due_node);
    } else {
        texts_add(notes, "the last pop gave %d, and %d was due", verdict->given_node,
                  verdict->due_node);
    }
}

static json_t *operations_json(const GArray *operations, const Exercise *container) {
    json_t *list = json_array();
    for (guint i = 0; i < operations->len; i++) {
        Operation operation = g_array_index(operations, Operation, i);
        json_t *item = json_pack("{s:s}", "op", operation.node == POP ? "pop" : "push");
        if (operation.node != POP) {
            json_object_set_new(item, "node", json_integer(operation.node));
        }
        if (operation.node != POP && container->container == CONTAINER_LOWEST) {
            json_object_set_new(item, "priority", json_integer(operation.priority));
        }
        json_array_append_new(list, item);
    }
    return list;
}

void operations_describe(const Exercise *container, const Case *run, Example *example) {
    example_begin(example, run);
    example->facts =
        json_pack("{s:o}", "operations", operations_json(operations_of(run), container));
    example->effort = EFFORT_OF_NO_EXAMPLE - 1;

    note_operations(example->notes, run, container);
    if (case_returned(run)) {
        note_wrong_pop(example->notes, operations_case(run));
    } else {
        note_ending(example->notes, run);
    }
}

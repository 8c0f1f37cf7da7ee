#include "experiment/inspector/values.h"

#include <dwarf.h>
#include <string.h>

enum { MOST_ELEMENTS = 64, USUAL_ELEMENTS = 8, MOST_DEPTH = 8, MOST_VALUE_BYTES = 600 };

typedef struct {
    const View *view;
    GString *out;
    bool is_by_node;
    uint64_t followed[MOST_DEPTH + 1]; /* the pointers that led here */
} Writer;

static const Copy *copy_holding(const View *view, uint64_t address) {
    for (guint i = 0; i < view->copies->len; i++) {
        const Copy *copy = &g_array_index(view->copies, Copy, i);
        if (address - copy->region.address < copy->region.size) {
            return copy;
        }
    }
    return NULL;
}

/* Frames overlap a little, so any copy that has all of it will do. */
static bool fetch(const View *view, uint64_t address, void *to, size_t size) {
    for (guint i = 0; i < view->copies->len; i++) {
        const Copy *copy = &g_array_index(view->copies, Copy, i);
        uint64_t offset = address - copy->region.address;
        if (offset < copy->region.kept && size <= copy->region.kept - offset) {
            memcpy(to, copy->bytes + offset, size);
            return true;
        }
    }
    return false;
}

bool view_evaluate(const View *view, Dwarf_Attribute *expression, uint64_t *value) {
    Dwarf_Op *steps = NULL;
    size_t count = 0;
    if (expression == NULL || dwarf_getlocation(expression, &steps, &count) != 0) {
        return false;
    }

    for (size_t i = 0; i < count; i++) {
        unsigned step = steps[i].atom;
        if (step == DW_OP_addr) {
            *value = view->code_base + steps[i].number;
        } else if (step == DW_OP_fbreg) {
            *value = view->frame_base + steps[i].number;
        } else if (step == DW_OP_call_frame_cfa) {
            *value = view->frame.high;
        } else if (step == DW_OP_reg6 || step == DW_OP_reg29 || step == DW_OP_breg6 ||
                   step == DW_OP_breg29) {
            *value = view->frame.pointer + steps[i].number;
        } else if (step == DW_OP_reg7 || step == DW_OP_reg31 || step == DW_OP_breg7 ||
                   step == DW_OP_breg31) {
            *value = view->frame.low + steps[i].number;
        } else if (step != DW_OP_deref || !fetch(view, *value, value, sizeof *value)) {
            return false;
        }
    }
    return count > 0;
}

/* Without its typedefs and qualifiers. */
static bool type_of(Dwarf_Die *die, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) != NULL &&
           dwarf_peel_type(type, type) == 0;
}

static uint64_t number_at(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &number) == 0 ? number : 0;
}

/* The length of a variable-length array is an expression, or another variable. */
static uint64_t length_of(const View *view, Dwarf_Die *range) {
    bool is_bound = dwarf_hasattr(range, DW_AT_upper_bound);
    Dwarf_Attribute attribute;
    Dwarf_Attribute location;
    Dwarf_Die variable;
    uint64_t value = 0;

    if (dwarf_attr(range, is_bound ? DW_AT_upper_bound : DW_AT_count, &attribute) == NULL) {
        return 0;
    }
    if (dwarf_formref_die(&attribute, &variable) != NULL) {
        bool is_read =
            view_evaluate(view, dwarf_attr(&variable, DW_AT_location, &location), &value) &&
            fetch(view, value, &value, sizeof value);
        return is_read ? value + is_bound : 0;
    }
    if (dwarf_whatform(&attribute) == DW_FORM_exprloc) {
        return view_evaluate(view, &attribute, &value) ? value + is_bound : 0;
    }
    return number_at(range, is_bound ? DW_AT_upper_bound : DW_AT_count) + is_bound;
}

static uint64_t size_of(Dwarf_Die *type) {
    Dwarf_Word size = 0;
    return dwarf_aggregate_size(type, &size) == 0 ? size : 0;
}

static bool write_number(const Writer *writer, Dwarf_Die *type, uint64_t address) {
    uint64_t encoding = number_at(type, DW_AT_encoding);
    uint64_t size = size_of(type);
    union {
        uint64_t bits;
        float single;
        double whole;
    } value = {0};
    if (size == 0 || size > sizeof value || !fetch(writer->view, address, &value, size)) {
        return false;
    }

    unsigned spare_bits = 64 - 8 * (unsigned)size;
    if (encoding == DW_ATE_float) {
        g_string_append_printf(writer->out, "%.6g",
                               size == sizeof(float) ? value.single : value.whole);
    } else if (encoding == DW_ATE_boolean && value.bits <= 1) {
        g_string_append(writer->out, value.bits != 0 ? "true" : "false");
    } else if (encoding == DW_ATE_unsigned || encoding == DW_ATE_unsigned_char) {
        g_string_append_printf(writer->out, "%" G_GUINT64_FORMAT, value.bits);
    } else {
        g_string_append_printf(writer->out, "%" G_GINT64_FORMAT,
                               (int64_t)(value.bits << spare_bits) >> spare_bits);
    }
    return true;
}

/* Returns false, and writes nothing, unless it is printable text. */
static bool write_text(const Writer *writer, Dwarf_Die *element, uint64_t address, uint64_t count) {
    char text[MOST_ELEMENTS + 1] = "";
    size_t length = 0;
    if (g_strcmp0(dwarf_diename(element), "char") != 0) {
        return false;
    }

    while (length < MIN(count, MOST_ELEMENTS) &&
           fetch(writer->view, address + length, &text[length], 1) && text[length] != '\0') {
        if (!g_ascii_isprint(text[length]) && !g_ascii_isspace(text[length])) {
            return false;
        }
        length++;
    }

    g_autofree char *escaped = g_strescape(text, NULL);
    if (length > 0) {
        g_string_append_printf(writer->out, "\"%s\"", escaped);
    }
    return length > 0;
}

static bool write_value(Writer *writer, Dwarf_Die *type, uint64_t address, int depth);

/* An array that is larger than the graph is mostly unused, so only its beginning is shown. */
static uint64_t count_to_show(Writer *writer, uint64_t count, int depth) {
    uint64_t nodes = (uint64_t)writer->view->node_count;

    writer->is_by_node |= depth == 0 && count == nodes && nodes <= MOST_ELEMENTS;
    return count <= USUAL_ELEMENTS + nodes && count <= MOST_ELEMENTS
               ? count
               : CLAMP(nodes > 0 ? nodes : USUAL_ELEMENTS, 1, MOST_ELEMENTS);
}

/* `inner` is the next dimension of an array that has several; or NULL. */
static bool write_elements(Writer *writer, Dwarf_Die *element, Dwarf_Die *inner, uint64_t address,
                           uint64_t count, int depth) {
    uint64_t row = inner != NULL ? length_of(writer->view, inner) : 1;
    uint64_t stride = row * size_of(element);
    uint64_t shown = count_to_show(writer, count, depth);
    if (stride == 0 || (inner == NULL && write_text(writer, element, address, count))) {
        return stride != 0;
    }

    g_string_append_c(writer->out, '[');
    uint64_t index = 0;
    for (; index < shown && writer->out->len < MOST_VALUE_BYTES; index++) {
        g_string_append(writer->out, index > 0 ? ", " : "");
        uint64_t at = address + index * stride;
        if (!(inner != NULL ? write_elements(writer, element, NULL, at, row, depth + 1)
                            : write_value(writer, element, at, depth + 1))) {
            g_string_append_c(writer->out, '?');
        }
    }
    g_string_append(writer->out, index < count ? ", ...]" : "]");
    return true;
}

static bool write_array(Writer *writer, Dwarf_Die *type, uint64_t address, int depth) {
    Dwarf_Die element;
    Dwarf_Die range;
    Dwarf_Die inner;
    if (!type_of(type, &element) || dwarf_child(type, &range) != 0) {
        return false;
    }

    bool has_rows = dwarf_siblingof(&range, &inner) == 0;
    return write_elements(writer, &element, has_rows ? &inner : NULL, address,
                          length_of(writer->view, &range), depth);
}

static bool write_struct(Writer *writer, Dwarf_Die *type, uint64_t address, int depth) {
    Dwarf_Die field;
    Dwarf_Die field_type;
    const char *separator = "{";

    for (int end = dwarf_child(type, &field); end == 0 && writer->out->len < MOST_VALUE_BYTES;
         end = dwarf_siblingof(&field, &field)) {
        if (dwarf_tag(&field) != DW_TAG_member || dwarf_diename(&field) == NULL ||
            dwarf_hasattr(&field, DW_AT_bit_size)) {
            continue;
        }

        g_string_append_printf(writer->out, "%s%s: ", separator, dwarf_diename(&field));
        separator = ", ";
        if (!type_of(&field, &field_type) ||
            !write_value(writer, &field_type,
                         address + number_at(&field, DW_AT_data_member_location), depth + 1)) {
            g_string_append_c(writer->out, '?');
        }
    }

    g_string_append(writer->out, separator[0] == '{' ? "" : "}");
    return separator[0] != '{';
}

/* How many elements a pointer has before it, by the size of its block; 0 if that is not known. */
static uint64_t count_behind(const View *view, Dwarf_Die *target, uint64_t address) {
    const Copy *copy = copy_holding(view, address);
    uint64_t size = size_of(target);
    if (copy == NULL || size == 0) {
        return 0;
    }

    bool is_struct = dwarf_tag(target) == DW_TAG_structure_type;
    return copy->region.is_block ? (copy->region.address + copy->region.size - address) / size
                                 : is_struct;
}

static bool write_pointer(Writer *writer, Dwarf_Die *type, uint64_t address, int depth) {
    Dwarf_Die target;
    uint64_t pointer = 0;
    if (!fetch(writer->view, address, &pointer, sizeof pointer)) {
        return false;
    }
    if (pointer == 0) {
        g_string_append(writer->out, "NULL");
        return true;
    }

    uint64_t count = type_of(type, &target) ? count_behind(writer->view, &target, pointer) : 0;
    for (int outer = 0; outer < depth && count > 0; outer++) {
        if (writer->followed[outer] == pointer) {
            g_string_append(writer->out, "(as above)");
            return true;
        }
    }

    writer->followed[depth] = pointer;
    bool is_single = count == 1 && dwarf_tag(&target) == DW_TAG_structure_type;
    bool is_written =
        count > 0 && (is_single ? write_struct(writer, &target, pointer, depth)
                                : write_elements(writer, &target, NULL, pointer, count, depth));
    writer->followed[depth] = 0;
    return is_written;
}

static bool write_value(Writer *writer, Dwarf_Die *type, uint64_t address, int depth) {
    if (depth >= MOST_DEPTH) {
        g_string_append(writer->out, "...");
        return true;
    }

    switch (dwarf_tag(type)) {
    case DW_TAG_base_type:
    case DW_TAG_enumeration_type:
        return write_number(writer, type, address);
    case DW_TAG_array_type:
        return write_array(writer, type, address, depth);
    case DW_TAG_structure_type:
        return write_struct(writer, type, address, depth);
    case DW_TAG_pointer_type:
        return write_pointer(writer, type, address, depth);
    default:
        return false;
    }
}

static void show(const View *view, const char *name, Dwarf_Die *type, uint64_t address,
                 TakeValue *take, void *data) {
    g_autoptr(GString) out = g_string_new(NULL);
    Writer writer = {.view = view, .out = out};

    if (write_value(&writer, type, address, 0)) {
        take(data, name, out->str, writer.is_by_node);
    }
}

static bool holds_an_array(Dwarf_Die *type) {
    Dwarf_Die field;
    Dwarf_Die field_type;

    for (int end = dwarf_child(type, &field); end == 0; end = dwarf_siblingof(&field, &field)) {
        if (type_of(&field, &field_type) && (dwarf_tag(&field_type) == DW_TAG_array_type ||
                                             dwarf_tag(&field_type) == DW_TAG_pointer_type)) {
            return true;
        }
    }
    return false;
}

void view_show_variable(const View *view, Dwarf_Die *variable, TakeValue *take, void *data) {
    Dwarf_Attribute location;
    Dwarf_Die type;
    uint64_t address = 0;
    const char *name = dwarf_diename(variable);
    if (name == NULL || !type_of(variable, &type) ||
        !view_evaluate(view, dwarf_attr(variable, DW_AT_location, &location), &address)) {
        return;
    }

    Dwarf_Die whole = type;
    uint64_t at = address;
    bool is_pointer = dwarf_tag(&type) == DW_TAG_pointer_type;
    bool is_one = !is_pointer || (type_of(&type, &whole) && fetch(view, address, &at, sizeof at) &&
                                  count_behind(view, &whole, at) == 1);
    if (!is_one || dwarf_tag(&whole) != DW_TAG_structure_type || !holds_an_array(&whole)) {
        show(view, name, &type, address, take, data);
        return;
    }

    Dwarf_Die field;
    for (int end = dwarf_child(&whole, &field); end == 0; end = dwarf_siblingof(&field, &field)) {
        g_autofree char *path =
            g_strconcat(name, is_pointer ? "->" : ".", dwarf_diename(&field), NULL);
        if (type_of(&field, &type) && !dwarf_hasattr(&field, DW_AT_bit_size)) {
            show(view, path, &type, at + number_at(&field, DW_AT_data_member_location), take, data);
        }
    }
}

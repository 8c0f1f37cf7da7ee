/* inspector LIBRARY MOMENTS REPORT NODES
 *
 * Reads a watched run's moments by the library's debugging data, and writes them as JSON. Both
 * files come from untrusted code, which is why this is a confined program of its own. */
#include "experiment/inspector/values.h"

#include <dwarf.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VARIABLES = 40 };

typedef struct {
    const char *at;
    const char *end;
} Input;

static const char *take_bytes(Input *input, size_t size) {
    const char *bytes = input->at;
    if (padded_to_8(size) > (size_t)(input->end - input->at)) {
        return NULL;
    }

    input->at += padded_to_8(size);
    return bytes;
}

static bool take(Input *input, void *to, size_t size) {
    const char *bytes = take_bytes(input, size);
    return bytes != NULL && memcpy(to, bytes, size) != NULL;
}

/* An inner variable hides an outer one of its name. */
static void add_value(void *list, const char *name, const char *value, bool is_by_node) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (g_strcmp0(json_string_value(json_object_get(json_array_get(list, i), "name")), name) ==
            0) {
            return;
        }
    }
    if (json_array_size(list) < MOST_VARIABLES) {
        json_array_append_new(list, json_pack("{s:s, s:s, s:b}", "name", name, "value", value,
                                              "by_node", is_by_node));
    }
}

/* A local variable that is declared on this line or later holds only junk. */
static void add_scope(json_t *list, const View *view, Dwarf_Die *scope, int line) {
    Dwarf_Die child;

    for (int end = dwarf_child(scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        int declared = 0;
        bool is_set = dwarf_decl_line(&child, &declared) == 0 && declared < line;
        bool is_variable = dwarf_tag(&child) == DW_TAG_variable &&
                           (is_set || dwarf_tag(scope) == DW_TAG_compile_unit);

        if ((is_variable || dwarf_tag(&child) == DW_TAG_formal_parameter) &&
            !dwarf_hasattr(&child, DW_AT_artificial)) {
            view_show_variable(view, &child, add_value, list);
        }
    }
}

static bool find_unit(Dwarf *dwarf, uint64_t site, Dwarf_Die *unit) {
    for (Dwarf_CU *each = NULL; dwarf_get_units(dwarf, each, &each, NULL, NULL, unit, NULL) == 0;) {
        if (dwarf_haspc(unit, site) == 1) {
            return true;
        }
    }
    return false;
}

static void add_frame(json_t *list, Dwarf *dwarf, View view) {
    Dwarf_Die unit;
    Dwarf_Die *scopes = NULL;
    int line = 0;
    int count = find_unit(dwarf, view.frame.site, &unit)
                    ? dwarf_getscopes(&unit, view.frame.site, &scopes)
                    : 0;
    if (count <= 0) {
        return;
    }

    dwarf_lineno(dwarf_getsrc_die(&unit, view.frame.site), &line);
    for (int i = 0; i < count; i++) {
        Dwarf_Attribute base;
        view_evaluate(&view, dwarf_attr(&scopes[i], DW_AT_frame_base, &base), &view.frame_base);
    }
    for (int i = 0; i < count; i++) {
        add_scope(list, &view, &scopes[i], line);
    }
    free(scopes);
}

/* NULL at the end of the input. */
static json_t *read_moment(Input *input, Dwarf *dwarf, int node_count) {
    Moment moment;
    WatchedFrame frames[MOST_WATCHED_FRAMES];
    if (!take(input, &moment, sizeof moment) || moment.frame_count < 0 ||
        moment.frame_count > MOST_WATCHED_FRAMES) {
        return NULL;
    }

    json_t *lines = json_array();
    for (uint64_t line = 0; moment.line_count-- > 0 && take(input, &line, sizeof line);) {
        json_array_append_new(lines, json_integer((json_int_t)line));
    }

    bool has_frames = take(input, frames, (size_t)moment.frame_count * sizeof frames[0]);
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(Copy));
    for (Copy copy; moment.region_count-- > 0 && take(input, &copy.region, sizeof copy.region) &&
                    (copy.bytes = take_bytes(input, copy.region.kept)) != NULL;) {
        g_array_append_val(copies, copy);
    }

    json_t *variables = json_array();
    for (int i = 0; has_frames && i < moment.frame_count; i++) {
        add_frame(variables, dwarf,
                  (View){.copies = copies,
                         .frame = frames[i],
                         .code_base = moment.code_base,
                         .node_count = node_count});
    }
    return json_pack("{s:i, s:i, s:i, s:o, s:o}", "kind", moment.kind, "step", moment.step, "line",
                     moment.latest_line, "lines", lines, "variables", variables);
}

int main(int count, char **arguments) {
    Dwarf *dwarf = count == 5 ? dwarf_begin(open(arguments[1], O_RDONLY), DWARF_C_READ) : NULL;
    GMappedFile *file = dwarf != NULL ? g_mapped_file_new(arguments[2], FALSE, NULL) : NULL;
    if (file == NULL) {
        return 1;
    }

    const char *bytes = g_mapped_file_get_contents(file);
    Input input = {bytes, bytes + g_mapped_file_get_length(file)};
    int node_count = (int)strtol(arguments[4], NULL, 10);
    json_t *moments = json_array();
    for (json_t *moment = NULL; (moment = read_moment(&input, dwarf, node_count)) != NULL;) {
        json_array_append_new(moments, moment);
    }
    return json_dump_file(moments, arguments[3], JSON_COMPACT) != 0;
}

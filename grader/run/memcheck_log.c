#include "run/memcheck_log.h"

#include "base/text.h"
#include "base/tree.h"
#include "harness/protocol.h"

#include <libxml/parser.h>
#include <stdlib.h>

enum { MOST_ERROR_BYTES = 1 << 20 };

static const xmlNode *next_named(const xmlNode *node, const char *name) {
    while (node != NULL &&
           (node->type != XML_ELEMENT_NODE || !g_str_equal((const char *)node->name, name))) {
        node = node->next;
    }
    return node;
}

static const xmlNode *child(const xmlNode *parent, const char *name) {
    return parent != NULL ? next_named(parent->children, name) : NULL;
}

static const char *text_of(const xmlNode *node) {
    bool has_text = node != NULL && node->children != NULL &&
                    node->children->type == XML_TEXT_NODE && node->children->content != NULL;
    return has_text ? (const char *)node->children->content : "";
}

typedef enum { OF_STUDENT = 1, OF_COURSE = 2 } Author;

/* Memcheck gives a file's name without its folders. */
static bool is_given(const MemcheckCode *code, const xmlNode *frame) {
    return code->given != NULL &&
           tree_find_name(code->given, text_of(child(frame, "file"))) != NULL;
}

/* The innermost frame in a file by one of these authors. Valgrind resolves links in a path, so only
 * the last part of the library's is compared. */
static const xmlNode *frame_by(const xmlNode *stack, const MemcheckCode *code, unsigned authors) {
    const char *name = strrchr(code->library, '/');
    for (const xmlNode *frame = child(stack, "frame"); frame != NULL;
         frame = next_named(frame->next, "frame")) {
        if (g_str_has_suffix(text_of(child(frame, "obj")), name != NULL ? name : code->library) &&
            child(frame, "line") != NULL &&
            (authors & (is_given(code, frame) ? OF_COURSE : OF_STUDENT)) != 0) {
            return frame;
        }
    }
    return NULL;
}

static int line_of(const xmlNode *frame) {
    long line = strtol(text_of(child(frame, "line")), NULL, 10);
    return line > 0 && line < G_MAXINT ? (int)line : 0;
}

/* A system call's or the harness's check has one kind, for unset and for unaddressable bytes. */
static bool is_about_unset_bytes(const xmlNode *error) {
    return g_str_has_prefix(text_of(child(error, "kind")), "Uninit") ||
           strstr(text_of(child(error, "what")), "ninitialised") != NULL;
}

static FaultKind kind_of(const xmlNode *error) {
    const char *kind = text_of(child(error, "kind"));
    const char *address = text_of(child(error, "auxwhat"));
    if (g_str_has_prefix(kind, "Leak_")) {
        return FAULT_LEAK;
    }
    if (is_about_unset_bytes(error)) {
        return FAULT_UNINITIALISED;
    }
    if (g_str_equal(kind, "Overlap")) {
        return FAULT_OVERLAP;
    }
    if (g_str_has_suffix(kind, "Free")) {
        return FAULT_INVALID_FREE;
    }
    if (strstr(address, "block of size") == NULL) {
        return FAULT_INVALID_ACCESS;
    }
    if (g_str_has_suffix(address, "free'd")) {
        return FAULT_USE_AFTER_FREE;
    }

    /* A returned length that is too great has overrun nothing yet. */
    return g_str_equal(kind, "ClientCheck") ? FAULT_INVALID_ACCESS : FAULT_HEAP_OVERRUN;
}

/* Addresses and record numbers are left out: they help nobody, and differ between runs. */
static char *describe(const xmlNode *error, const xmlNode *origin) {
    const char *what = text_of(child(error, "what"));
    const char *address = strstr(text_of(child(error, "auxwhat")), " is ");
    if (child(error, "xwhat") != NULL) {
        what = text_of(child(child(error, "xwhat"), "text"));
    } else if (g_str_equal(text_of(child(error, "kind")), "ClientCheck")) {
        what = is_about_unset_bytes(error) ? "the returned path holds a value that was never set"
                                           : "the returned path reaches outside any block in use";
    }

    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "valgrind says: %.200s", what);
    if (address != NULL) {
        g_string_append_printf(text, ". The address%.200s", address);
    }
    if (address != NULL && origin != NULL) {
        g_string_append_printf(text, " on line %d", line_of(origin));
    }

    g_autoptr(GRegex) noise = g_regex_new(
        " in (?:new )?loss record.*| \\([+-][\\d,]+\\)|\\(0x[^)]*\\)|0x[0-9a-fA-F]+", 0, 0, NULL);
    g_autofree char *safe = text_safe_line(text->str);
    return g_regex_replace_literal(noise, safe, -1, 0, "", 0, NULL);
}

static int count_frames(const xmlNode *stack) {
    int count = 0;
    for (const xmlNode *frame = child(stack, "frame"); frame != NULL;
         frame = next_named(frame->next, "frame")) {
        count++;
    }
    return count;
}

/* Its name, if the course may be to blame: the access is in a given file, or a given file called
 * for the block that is lost. Else NULL. */
static char *name_in_given_file(const xmlNode *stack, const MemcheckCode *code, FaultKind kind) {
    enum { MOST_FRAMES_LOGGED = 12 };
    bool is_leak = kind == FAULT_LEAK;
    const xmlNode *frame = frame_by(stack, code, is_leak ? OF_COURSE : OF_COURSE | OF_STUDENT);

    if (frame != NULL && is_given(code, frame)) {
        g_autofree char *file = text_safe_line(text_of(child(frame, "file")));
        return g_strdup_printf("%s%s:%d", is_leak ? GIVEN_LEAK " at " : "", file, line_of(frame));
    }

    /* The given file's call may lie beyond the frames that memcheck keeps. */
    return is_leak && count_frames(stack) >= MOST_FRAMES_LOGGED ? g_strdup(GIVEN_LEAK) : NULL;
}

/* A struct that is written to a file has padding, and a string in it has room to spare. Nothing is
 * wrong with that, and memcheck cannot tell it from a value that was never set. */
static bool only_passes_on_unset_bytes(const xmlNode *error) {
    return g_str_equal(text_of(child(error, "kind")), "SyscallParam") &&
           strstr(text_of(child(error, "what")), "points to uninitialised") != NULL;
}

/* Returns false if it is no fault of the student's. */
static bool read_error(const xmlNode *error, const MemcheckCode *code, Trace *trace) {
    const xmlNode *stack = child(error, "stack");
    const xmlNode *frame = frame_by(stack, code, OF_STUDENT);
    const xmlNode *origin =
        stack != NULL ? frame_by(next_named(stack->next, "stack"), code, OF_STUDENT) : NULL;
    FaultKind kind = kind_of(error);
    MemoryFault *fault = kind == FAULT_LEAK ? &trace->leak : &trace->access;

    if (only_passes_on_unset_bytes(error)) {
        return false;
    }

    g_autofree char *name = name_in_given_file(stack, code, kind);
    if (name != NULL) {
        trace->given_faults = trace->given_faults != NULL ? trace->given_faults : texts_new();
        texts_add(trace->given_faults, "%s", name);
    }

    bool is_excused = name != NULL && code->excused != NULL && texts_hold(code->excused, name);
    if (is_excused) {
        return false;
    }
    if (fault->kind != FAULT_NONE) {
        return true;
    }

    fault->kind = kind;
    fault->detail = describe(error, origin);
    if (frame == NULL && origin != NULL) {
        g_autofree char *said = fault->detail;
        fault->detail = g_strconcat(said, ". That memory comes from this line", NULL);
        frame = origin;
    }
    if (frame != NULL) {
        fault->place.file = text_safe_line(text_of(child(frame, "file")));
        fault->place.line = line_of(frame);
    }
    return true;
}

static bool parse_error(const char *xml, size_t size, const MemcheckCode *code, Trace *trace) {
    int options = XML_PARSE_RECOVER | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
    /* Latin-1 accepts any bytes, and a file's name in the debug data can be anything. */
    xmlDoc *document =
        xmlReadMemory(xml, (int)MIN(size, MOST_ERROR_BYTES), NULL, "ISO-8859-1", options);
    const xmlNode *error = document != NULL ? xmlDocGetRootElement(document) : NULL;

    bool counts = error == NULL || read_error(error, code, trace);
    xmlFreeDoc(document);
    return counts;
}

/* Memcheck prints a complaint once, and then only counts it. */
static void fill_in_repeats(GPtrArray *traces) {
    const MemoryFault unknown_access = {.kind = FAULT_INVALID_ACCESS,
                                        .detail = "valgrind reported an invalid use of memory"};
    const MemoryFault unknown_leak = {.kind = FAULT_LEAK,
                                      .detail = "valgrind found blocks that nothing points to"};
    const MemoryFault *last_access = &unknown_access;
    const MemoryFault *last_leak = &unknown_leak;

    FOR_EACH (Trace, trace, traces) {
        if (trace->access.kind != FAULT_NONE) {
            last_access = &trace->access;
        } else if (trace->memcheck_errors > 0) {
            memory_fault_copy(&trace->access, last_access);
        }
        if (trace->leak.kind != FAULT_NONE) {
            last_leak = &trace->leak;
        } else if (trace->lost_blocks > 0) {
            memory_fault_copy(&trace->leak, last_leak);
        }
    }
}

static const char *find(const char *at, const char *end, const char *text) {
    const char *found = memmem(at, (size_t)(end - at), text, strlen(text));
    return found != NULL ? found : end;
}

static bool read_errors(const char *at, const char *end, const MemcheckCode *code, Trace *trace) {
    bool all_count = true;
    while ((at = find(at, end, "<error>")) < end) {
        const char *close = find(at, end, "</error>");
        const char *after = close < end ? close + strlen("</error>") : end;
        all_count &= parse_error(at, (size_t)(after - at), code, trace);
        at = after;
    }
    return all_count;
}

/* Complaints that no mark follows are from the case that the child died in. */
void memcheck_log_read(const char *log, size_t size, const MemcheckCode *code, GPtrArray *traces) {
    static const char lead[] = "<text>" MEMCHECK_CASE_MARK;
    const char *end = log + size;
    bool in_cases = false;
    bool all_count = true;
    for (const char *at = log; at < end;) {
        const char *mark = find(at, end, lead);
        const char *after = mark < end ? mark + strlen(lead) : end;
        g_autofree char *number = g_strndup(after, MIN((size_t)(end - after), 9));
        long index = g_ascii_isdigit(number[0]) ? strtol(number, NULL, 10) : -1;

        if (in_cases) {
            bool is_known = index >= 0 && index < traces->len;
            all_count &= read_errors(at, mark, code,
                                     g_ptr_array_index(traces, is_known ? index : traces->len - 1));
        }

        in_cases = index >= 0;
        at = after;
    }

    /* A count does not say which complaint it repeats. */
    if (all_count) {
        fill_in_repeats(traces);
    }
}

char *memcheck_log_version(const char *log, size_t size) {
    static const char lead[] = "Using Valgrind-";
    const char *found = memmem(log, size, lead, strlen(lead));
    if (found == NULL) {
        return NULL;
    }
    found += strlen(lead);

    g_autofree char *rest = g_strndup(found, MIN((size_t)(log + size - found), 40));
    return text_safe(rest, (gssize)strcspn(rest, " <"));
}

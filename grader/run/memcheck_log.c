#include "run/memcheck_log.h"

#include "base/text.h"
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

/* Valgrind resolves links in a path, so only the last part is compared. */
static const xmlNode *student_frame(const xmlNode *stack, const char *library) {
    const char *name = strrchr(library, '/');
    for (const xmlNode *frame = child(stack, "frame"); frame != NULL;
         frame = next_named(frame->next, "frame")) {
        if (g_str_has_suffix(text_of(child(frame, "obj")), name != NULL ? name : library) &&
            child(frame, "line") != NULL) {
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

static void read_error(const xmlNode *error, const char *library, Trace *trace) {
    const xmlNode *stack = child(error, "stack");
    const xmlNode *frame = student_frame(stack, library);
    const xmlNode *origin =
        stack != NULL ? student_frame(next_named(stack->next, "stack"), library) : NULL;
    FaultKind kind = kind_of(error);
    MemoryFault *fault = kind == FAULT_LEAK ? &trace->leak : &trace->access;

    if (fault->kind != FAULT_NONE) {
        return;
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
}

static void parse_error(const char *xml, size_t size, const char *library, Trace *trace) {
    int options = XML_PARSE_RECOVER | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
    /* Latin-1 accepts any bytes, and a file's name in the debug data can be anything. */
    xmlDoc *document =
        xmlReadMemory(xml, (int)MIN(size, MOST_ERROR_BYTES), NULL, "ISO-8859-1", options);
    const xmlNode *error = document != NULL ? xmlDocGetRootElement(document) : NULL;

    if (error != NULL) {
        read_error(error, library, trace);
    }
    xmlFreeDoc(document);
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

static void read_errors(const char *at, const char *end, const char *library, Trace *trace) {
    while ((at = find(at, end, "<error>")) < end) {
        const char *close = find(at, end, "</error>");
        const char *after = close < end ? close + strlen("</error>") : end;
        parse_error(at, (size_t)(after - at), library, trace);
        at = after;
    }
}

/* Complaints that no mark follows are from the case that the child died in. */
void memcheck_log_read(const char *log, size_t size, const char *library, GPtrArray *traces) {
    static const char lead[] = "<text>" MEMCHECK_CASE_MARK;
    const char *end = log + size;
    bool in_cases = false;
    for (const char *at = log; at < end;) {
        const char *mark = find(at, end, lead);
        const char *after = mark < end ? mark + strlen(lead) : end;
        g_autofree char *number = g_strndup(after, MIN((size_t)(end - after), 9));
        long index = g_ascii_isdigit(number[0]) ? strtol(number, NULL, 10) : -1;

        if (in_cases) {
            bool is_known = index >= 0 && index < traces->len;
            read_errors(at, mark, library,
                        g_ptr_array_index(traces, is_known ? index : traces->len - 1));
        }

        in_cases = index >= 0;
        at = after;
    }
    fill_in_repeats(traces);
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

/* Jenkins reads a failure's attribute and GitLab its text, so the message is in both. */
#include "base/each.h"
#include "report/checks.h"
#include "report/formats.h"

#include <libxml/xmlwriter.h>

static void start(xmlTextWriter *writer, const char *element) {
    xmlTextWriterStartElement(writer, BAD_CAST element);
}

static void attribute(xmlTextWriter *writer, const char *name, const char *value) {
    xmlTextWriterWriteAttribute(writer, BAD_CAST name, BAD_CAST value);
}

/* `suite` is NULL to count them all. */
static void add_counts(xmlTextWriter *writer, const GPtrArray *checks, const char *suite) {
    static const char *const names[] = {"tests", "failures", "errors", "skipped"};
    int counts[G_N_ELEMENTS(names)] = {0};
    FOR_EACH (Check, check, checks) {
        if (suite == NULL || g_str_equal(check->suite, suite)) {
            counts[0]++;
            counts[check->status] += check->status != CHECKED_PASSED;
        }
    }

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        xmlTextWriterWriteFormatAttribute(writer, BAD_CAST names[i], "%d", counts[i]);
    }
}

static void add_case(xmlTextWriter *writer, const Check *check) {
    static const char *const elements[] = {NULL, "failure", "error", "skipped"};
    g_autofree char *name = g_strdup_printf("%s: %s", check->suite, check->name);
    start(writer, "testcase");
    attribute(writer, "classname", check->suite);
    attribute(writer, "name", name);
    if (check->status != CHECKED_PASSED) {
        g_autofree char *text = g_strconcat(check->message, "\n\n", check->detail, NULL);
        start(writer, elements[check->status]);
        attribute(writer, "message", check->message);
        xmlTextWriterWriteString(writer, BAD_CAST g_strchomp(text));
        xmlTextWriterEndElement(writer);
    }
    xmlTextWriterEndElement(writer);
}

char *render_junit(const Result *result, bool colour G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) checks = checks_of(result);
    xmlBuffer *buffer = xmlBufferCreate();
    xmlTextWriter *writer = xmlNewTextWriterMemory(buffer, 0);
    xmlTextWriterSetIndent(writer, 1);
    xmlTextWriterStartDocument(writer, NULL, "UTF-8", NULL);
    start(writer, "testsuites");
    attribute(writer, "name", "pathgrade");
    xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "time", "%.3f", result->seconds);
    add_counts(writer, checks, NULL);

    const char *suite = NULL;
    FOR_EACH (Check, check, checks) {
        if (g_strcmp0(check->suite, suite) != 0) {
            if (suite != NULL) {
                xmlTextWriterEndElement(writer);
            }
            suite = check->suite;
            start(writer, "testsuite");
            attribute(writer, "name", suite);
            add_counts(writer, checks, suite);
        }
        add_case(writer, check);
    }

    xmlTextWriterEndDocument(writer);
    xmlFreeTextWriter(writer);

    char *text = g_strdup((const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
    return text;
}

#include "kinds/describe.h"

#include "base/text.h"
#include "harness/protocol.h"

#include <string.h>

static void note_crash(GPtrArray *notes, const Trace *trace) {
    const char *name = sigabbrev_np(trace->code);
    const char *meaning = sigdescr_np(trace->code);
    texts_add(notes, "it was stopped by SIG%s (%s)%s%s", name != NULL ? name : "?",
              meaning != NULL ? meaning : "an unknown signal", trace->detail[0] != '\0' ? ": " : "",
              trace->detail);
}

void note_lines(GPtrArray *notes, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line != NULL; line++) {
        if (**line != '\0') {
            texts_add(notes, "%s", *line);
        }
    }
}

void note_ending(GPtrArray *notes, const Case *run) {
    const Trace *trace = run->trace;
    const char *after_id = trace->detail[0] == '[' ? strstr(trace->detail, "] ") : NULL;
    switch (trace->ending) {
    case END_TEST_FAILED:
        note_lines(notes, after_id != NULL ? after_id + 2 : trace->detail);
        break;
    case END_CRASH:
        note_crash(notes, trace);
        break;
    case END_EXIT:
        texts_add(notes, "it ended the whole program, with status %d", trace->code);
        break;
    case END_ASSERTION:
        texts_add(notes, "assert(%s) was false", trace->detail);
        break;
    case END_PARENT_CYCLE:
        texts_add(notes, "path_from_parents followed the parents from the goal round a circle");
        break;
    case END_ENDLESS:
        texts_add(notes,
                  "it was stopped after %u visit%s, and far more calls than any search needs here",
                  trace->visits->len, text_plural(trace->visits->len));
        break;
    case END_MEMORY_LIMIT:
    case END_STACK_LIMIT:
        texts_add(notes, "it wanted more than the limit of %d MB", trace->code);
        break;
    case END_STEP_LIMIT:
        if (trace->code == LOOP_IS_EMPTY) {
            texts_add(notes, "it was stopped in this loop, which has nothing in it");
        } else if (trace->code == LOOP_IS_CUT_SHORT) {
            texts_add(notes,
                      "it was stopped in this loop, far past the steps that this case needs");
        } else {
            texts_add(notes, "it was stopped in this loop after %u million steps",
                      trace->steps / 1000000);
        }

        break;
    case END_OUTPUT_LIMIT:
        texts_add(notes, "it was stopped after printing %d bytes", trace->answer_bytes);
        break;
    case END_FOLDER_LIMIT:
        texts_add(notes, "a case may write %d MiB, in up to %d files", MOST_WRITTEN_MB,
                  MOST_WRITTEN_FILES);
        break;
    case END_CPU_LIMIT:
        texts_add(notes, "it was still computing at the limit of %d ms", trace->code);
        break;
    case END_WALL_LIMIT:
        texts_add(notes, "it was still waiting at the limit of %d ms", trace->code);
        break;
    case END_EXERCISE_LIMIT:
        texts_add(notes, "the cases so far had used up the exercise's %d ms", trace->code);
        break;
    default:
        if (trace->detail[0] != '\0') {
            texts_add(notes, "%s", trace->detail);
        }
    }
}

char *ending_text(const Case *run) {
    g_autoptr(GPtrArray) notes = texts_new();
    note_ending(notes, run);
    return text_joined(notes, "; ");
}

void example_begin(Example *example, const Case *run) {
    example->name = g_strdup(run->name);
    example->output = run->trace->output[0] != '\0' ? g_strdup(run->trace->output) : NULL;
    example->output_cut = run->trace->output_cut;
}

/* The files that describe a whole class. */
#pragma once

#include "class/row.h"
#include "class/store.h"

typedef struct {
    const Course *course;
    const Class *class;
    const GPtrArray *rows;
    int max_score;
    GPtrArray *remarks;   /* of safe text */
    GPtrArray *gradebook; /* of safe text: how the filling went */
    gint64 due;           /* or 0 */
    bool has_comparison;  /* similar.html */
} ClassReport;

/* `similar` shows this link, by taking its first word out of the summary page. */
#define HIDDEN_COMPARISON "hidden id=similar"

/* grades.csv. Columns may be added at the end; none is ever renamed, moved or removed. */
char *render_grades(const ClassReport *report);

/* The short form leaves out the scenarios and the quiz, and cuts long lists. */
char *render_summary(const ClassReport *report, bool in_full);

/* The same as a page, with charts and a link to each student's report. */
char *render_summary_page(const ClassReport *report);

/* Each mistake with an example and no name, for a lecture. */
char *render_mistakes_page(const ClassReport *report, const Store *store);

/* text.c: how the class did, as opposed to what needs the instructor's attention. */
void summary_add_figures(GString *out, const ClassReport *report, bool in_full);

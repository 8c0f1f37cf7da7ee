/* The part of a kind's interface that is about scenarios: only a kind that runs on them has it.
 * The functions below it put a question to whichever kind an exercise has. */
#pragma once

#include "run/grading.h"

typedef struct Maps Maps;

/* One run that a person has asked to see. */
typedef struct {
    const Grading *grading;
    const Submission *submission; /* NULL for the reference */
    const Exercise *exercise;
    const Scenario *scenario;
    bool colour;
} Viewing;

struct Maps {
    /* Whether any of the scenario's problems is for this exercise. */
    bool (*runs)(const Exercise *exercise, const Scenario *scenario);

    /* Refuses a scenario that asks what no correct solution can do. With a checklist, it lists that
     * there instead, and warns of what is only unfair. */
    bool (*check_scenario)(const Exercise *exercise, const Scenario *scenario, GPtrArray *checklist,
                           GError **error);

    /* Warns of each other exercise whose cases are all passed by this one's reference. */
    bool (*check_is_distinct)(const Grading *grading, const Exercise *exercise,
                              GPtrArray *checklist, GError **error);

    /* For `show`, `compare` and `play`. NULL is an error. */
    char *(*show)(Viewing viewing, int steps, GError **error);
    char *(*compare)(Viewing viewing, bool as_json, GError **error);
    GPtrArray *(*record_reference)(Viewing viewing, GError **error);

    /* The parts of a Recording, as web/types.d.ts describes them. */
    char *(*board_json)(const Problem *problem);
    char *(*exercise_json)(const Exercise *exercise);

    /* For a quiz's traces: whether a correct solution could make these visits, and some that one
     * could make. Both are arrays of int. */
    bool (*allows_visits)(const Exercise *exercise, const Problem *problem, const GArray *visits);
    GArray *(*legal_visits)(const Exercise *exercise, const Problem *problem);
};

/* NULL for an exercise that runs on no scenario. */
const Maps *maps_of(const Exercise *exercise);

bool scenario_runs(const Scenario *scenario, const Exercise *exercise);

/* Whether any of them runs it. */
bool scenarios_run(const GPtrArray *scenarios, const Exercise *exercise);

/* Calls `check_scenario` for each of them and each of the course's exercises. */
bool scenarios_check(const Course *course, const GPtrArray *scenarios, GPtrArray *checklist,
                     GError **error);

/* Those that run on graphs, borrowed. */
GPtrArray *exercises_on_graphs(const GPtrArray *exercises);

/* Those that `compare`, `show` and `play` may run, borrowed. */
GPtrArray *course_searches(const Course *course);

/* The last of them that takes estimates, else the last; or NULL. */
const Exercise *course_main_search(const Course *course);

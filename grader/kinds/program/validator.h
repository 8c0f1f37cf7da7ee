/* The program that judges an output where many are right. It is run as the Kattis problem format
 * says. One in C or C++ is loaded by the harness, and one in Python by the machine's python3. */
#pragma once

#include "kinds/program/bench.h"

/* Each text is safe, and may be NULL. */
typedef struct Verdict {
    bool is_accepted;
    char *for_student;
    char *for_staff;
    char *failure; /* why the validator gave no verdict */
} Verdict;

/* Builds it, so that a fault of the course's is told before any output is judged. */
bool validator_prepare(Bench *bench, GError **error);

/* The bench owns the verdict. */
const Verdict *validator_ask(Bench *bench, const Case *run, GBytes *output);

/* Adds it to a copy of the course that must not hold a secret source. */
bool validator_hand_out(Bench *bench, GTree *handout, GError **error);

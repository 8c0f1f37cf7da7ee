/* The commands. Each has a file of its name, and a row in main.c. */
#pragma once

#include "cli/context.h"
#include "cli/terminal.h"

bool command_grade(Context *context, GError **error);
bool command_hint(Context *context, GError **error);
bool command_explain(Context *context, GError **error);
bool command_quiz(Context *context, GError **error);
bool command_debug(Context *context, GError **error);
bool command_watch(Context *context, GError **error);
bool command_play(Context *context, GError **error);
bool command_show(Context *context, GError **error);
bool command_compare(Context *context, GError **error);
bool command_batch(Context *context, GError **error);
bool command_canvas(Context *context, GError **error);
bool command_merge(Context *context, GError **error);

bool command_term(Context *context, GError **error);

bool command_similar(Context *context, GError **error);
bool command_new(Context *context, GError **error);
bool command_init(Context *context, GError **error);
bool command_handout(Context *context, GError **error);
bool command_verify(Context *context, GError **error);
bool command_doctor(Context *context, GError **error);

/* One run of a search, for `show` and `play`. */
#pragma once

#include "kinds/search/replay.h"
#include "kinds/solver.h"

/* Prepares a search, and replays it on one problem. Code that cannot run is an input error. */
Replay *solver_replay(Solver *solver, const Exercise *search, const Scenario *scenario,
                      Problem *problem, GError **error);

/* A scenario's problem, then a run on it as it stood after `steps` visits. */
char *render_replay(const Replay *replay, const char *who, int steps, bool colour);

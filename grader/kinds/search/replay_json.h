/* Replays as JSON, for the pages. web/types.d.ts describes it. */
#pragma once

#include "kinds/search/replay.h"
#include "model/exercise.h"
#include "model/problem.h"

void recordings_add_pair(GPtrArray *recordings, const ReplayPair *pair);

char *board_json(const Problem *problem);

char *search_json(const Exercise *search);

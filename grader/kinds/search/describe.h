/* A search's failure in words. */
#pragma once

#include "kinds/search/drawing.h"
#include "model/result.h"

/* It works out the failure's correction by itself. */
void search_describe(const Exercise *search, Failure failure, Example *example);

/* A sentence for each thing that is wrong with a replayed run, memory aside. */
GPtrArray *replay_faults(const Replay *replay);

/* What a replay's picture would leave unsaid, though it is no fault. */
GPtrArray *replay_remarks(const Replay *replay);

/* A ranking as text, as JSON, and as a page with each pair side by side. */
#pragma once

#include "class/similar_pairs.h"

char *ranking_as_text(const Ranking *ranking);
char *ranking_as_json(const Ranking *ranking);
char *ranking_as_page(const Ranking *ranking);

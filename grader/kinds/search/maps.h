/* What searches and traversals offer on scenarios. */
#pragma once

#include "kinds/maps.h"

extern const Maps SEARCH_MAPS;

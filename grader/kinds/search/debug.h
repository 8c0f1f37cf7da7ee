/* A search, outside the harness. */
#pragma once

#include "model/exercise.h"
#include "model/problem.h"

GTree *search_debug_files(const Exercise *search, const Problem *problem);

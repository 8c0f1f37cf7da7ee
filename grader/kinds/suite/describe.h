/* A failure in words. */
#pragma once

#include "model/case.h"
#include "model/result.h"

void suite_describe(const Exercise *exercise, const Case *run, Example *example);

/* Puts a failing run of pushes and pops into words. */
#pragma once

#include "model/case.h"
#include "model/result.h"

void operations_describe(const Exercise *container, const Case *run, Example *example);

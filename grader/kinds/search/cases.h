/* Makes the cases of a search, and puts them to the harness. */
#pragma once

#include "model/case.h"
#include "model/scenario.h"

Case *case_for_problem(const Scenario *scenario, Problem *problem);

/* One whose answer is what heuristics.c estimates for each cell, by the problem's heuristic. */
Case *case_for_estimates(Problem *grid);

/* In the order in which they run. A scenario of one problem gives so many copies of it. */
GPtrArray *cases_of_scenarios(const Exercise *search, const GPtrArray *scenarios, int copies);

/* A BIT for each Edge that can be read off the problem itself. */
unsigned problem_edges(const Problem *problem);

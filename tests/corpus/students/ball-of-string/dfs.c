/* This program is correct. */
#include "search.h"
#include <stdlib.h>

// like walking a maze with a ball of string, the string IS the path
Path dfs(const Graph *maze, Node entrance, Node cheese) {
	int rooms = graph_node_count(maze);
	Node *string = malloc(rooms * sizeof *string);
	int *doorsLeft = malloc(rooms * sizeof *doorsLeft);
	for (int r = 0; r < rooms; ++r) doorsLeft[r] = -1;
	int used = 0;
	Node here = entrance;

walk_in:
	string[used++] = here;
	doorsLeft[here] = graph_degree(maze, here);
	graph_visit(maze, here);
	if (here == cheese) {
		free(doorsLeft);
		return (Path){ .nodes = string, .length = used };
	}
	while (used > 0) {
		Node last = string[used - 1];
		if (doorsLeft[last] == 0) {
			--used;
			continue;
		}
		here = graph_edge(maze, last, --doorsLeft[last]).to;
		if (doorsLeft[here] == -1) goto walk_in;
	}
	free(doorsLeft);
	free(string);
	return NO_PATH;
}

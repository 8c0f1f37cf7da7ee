#include "search.h"
#include <stdbool.h>
#include <stdlib.h>

// Same idea as a flood fill on a tilemap. Tiles chain themselves into the open list.
typedef struct Tile {
	struct Tile* cameFrom;
	struct Tile* nextOpen;
	int steps;
	bool flooded;
} Tile;

static Path BuildWaypoints(Tile* map, Tile* target)
{
	Path route;
	route.length = target->steps + 1;
	route.nodes = (Node*)malloc(route.length * sizeof(Node));
	for (Tile* t = target; t; t = t->cameFrom)
		route.nodes[t->steps] = (Node)(t - map);
	return route;
}

Path bfs(const Graph* graph, Node start, Node goal)
{
	Tile* map = (Tile*)calloc(graph_node_count(graph), sizeof(Tile));
	Tile* last = &map[start];
	last->flooded = true;

	for (Tile* tile = last; tile && !map[goal].flooded; tile = tile->nextOpen)
	{
		Node id = (Node)(tile - map);
		graph_visit(graph, id);

		int numExits = graph_degree(graph, id);
		for (int dir = 0; dir < numExits; ++dir)
		{
			Tile* adj = &map[graph_edge(graph, id, dir).to];
			if (adj->flooded)
				continue;

			*adj = (Tile){ tile, NULL, tile->steps + 1, true };
			last->nextOpen = adj;
			last = adj;
		}
	}

	Path route = map[goal].flooded ? BuildWaypoints(map, &map[goal]) : NO_PATH;
	free(map);
	return route;
}

// busqueda en anchura
#include "queue.h"
#include "stack.h"
#include "search.h"
#include <stdlib.h>

#define SIN_VER -2

Path bfs(const Graph *graph, Node start, Node goal) {
	int tam = graph_node_count(graph);
	Node *padre = (Node*) malloc(sizeof(Node)*tam);
	for (int i=0; i<tam; i++) padre[i] = SIN_VER;
	padre[start] = NO_NODE;

	Queue *cola = queue_new();
	queue_push(cola, start);
	Node actual = NO_NODE;
	while (actual != goal && !queue_is_empty(cola)) {
		actual = queue_pop(cola);
		graph_visit(graph, actual);
		for (int i=0; i<graph_degree(graph, actual); i++) {
			Node vecino = graph_edge(graph, actual, i).to;
			if (padre[vecino] == SIN_VER) {
				padre[vecino] = actual;
				queue_push(cola, vecino);
			}
		}
	}
	queue_free(cola);

	if (actual != goal) { // no hay camino
		free(padre);
		return NO_PATH;
	}

	// la pila le da la vuelta al camino
	Stack *pila = stack_new();
	int pasos = 0;
	while (actual != NO_NODE) {
		stack_push(pila, actual);
		actual = padre[actual];
		pasos++;
	}
	Path camino = { (Node*) malloc(sizeof(Node)*pasos), pasos };
	for (int i=0; i<pasos; i++) camino.nodes[i] = stack_pop(pila);

	stack_free(pila);
	free(padre);
	return camino;
}

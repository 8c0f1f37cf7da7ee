#include <stdlib.h>
#include "queue.h"
#include "stack.h"
#include "search.h"

Path bfs(const Graph *graph, Node start, Node goal) {
    Path camino;
    camino.nodes = NULL;
    camino.length = 0;

    // padre guarda nodo+1, 0 = no visitado
    int *padre = calloc(graph_node_count(graph), sizeof(int));
    if (!padre) return camino;
    Queue *cola = queue_new();
    padre[start] = start + 1;
    queue_push(cola, start);

    int seguir = 1;
    while (seguir) {
        int actual = queue_pop(cola);
        graph_visit(graph, actual);
        int grado = graph_degree(graph, actual);
        for (int i = 0; i < grado; i++) {
            int vecino = graph_edge(graph, actual, i).to;
            if (padre[vecino] == 0) {
                padre[vecino] = actual + 1;
                queue_push(cola, vecino);
            }
        }
        if (actual == goal) seguir = 0;
        if (queue_is_empty(cola)) seguir = 0;
    }
    queue_free(cola);

    if (padre[goal] != 0) {
        // la pila le da la vuelta
        Stack *pila = stack_new();
        int cuantos = 1;
        for (int aux = goal; aux != start; aux = padre[aux] - 1) {
            stack_push(pila, aux);
            cuantos++;
        }
        stack_push(pila, start);
        camino.nodes = malloc(cuantos * sizeof(Node));
        while (!stack_is_empty(pila))
            camino.nodes[camino.length++] = stack_pop(pila);
        stack_free(pila);
    }
    free(padre);
    return camino;
}

/* Wrong: keeps distances in ints, which drops fractions and overflows on large costs; pushes with the edge's cost instead of the total distance; never frees the distance array. */
#include "path.h"
#include "pqueue.h"
#include "search.h"
#include <limits.h>
#include <stdlib.h>

Path dijkstra(const Graph *graph, Node start, Node goal) {
    int N = graph_node_count(graph);
    int *Distance = malloc( N * sizeof(int) );
    int *Previous = malloc( N * sizeof(int) );
    int *Done     = malloc( N * sizeof(int) );
    for ( int K = 0 ; K < N ; K++ ) {
        Distance[K] = INT_MAX;
        Previous[K] = NO_NODE;
        Done[K]     = 0;
    }
    PQueue *PQ = pqueue_new();
    Distance[start] = 0;
    pqueue_push( PQ, start, 0 );

    while ( !pqueue_is_empty(PQ) ) {
        Node U = pqueue_pop( PQ );
        if ( Done[U] ) continue;
        Done[U] = 1;
        graph_visit( graph, U );
        if ( U == goal ) break;
        for ( int K = 0 ; K < graph_degree(graph, U) ; K++ ) {
            Edge E = graph_edge( graph, U, K );
            int Alt = Distance[U] + E.cost;
            if ( !Done[E.to] && Alt < Distance[E.to] ) {
                Distance[E.to] = Alt;
                Previous[E.to] = U;
                pqueue_push( PQ, E.to, E.cost );
            }
        }
    }
    Path Answer = path_from_parents( Previous, start, goal );
    pqueue_free( PQ );
    free( Previous );
    free( Done );
    return Answer;
}

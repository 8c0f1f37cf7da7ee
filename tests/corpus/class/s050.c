#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define DEBUG false

/*
   I did dijkstra first so I know the priority queue better.
   Every node takes a ticket like at the post office and the
   lowest ticket is served next, which makes it first in first out.
*/
Path bfs( const Graph *graph, Node start, Node goal ) {
    int howMany = graph_node_count( graph );
    int *ticket = calloc( howMany, sizeof( int ) );     // 0 = has no ticket
    Node *referrer = calloc( howMany, sizeof( Node ) );
    if ( ticket == NULL || referrer == NULL ) {
        printf( "Error: could not allocate\n" );
        free( ticket );
        free( referrer );
        return NO_PATH;
    }

    int ticketsGiven = 1;
    ticket[start] = ticketsGiven;
    PQueue *lobby = pqueue_new();
    pqueue_push( lobby, start, ticket[start] );

    Path trip = NO_PATH;
    while ( trip.length == 0 && !pqueue_is_empty( lobby ) ) {
        Node served = pqueue_pop( lobby );
        if ( DEBUG ) printf( "serving %d (ticket %d)\n", served, ticket[served] );
        graph_visit( graph, served );

        if ( served != goal ) {
            for ( int road = 0; road < graph_degree( graph, served ); road++ ) {
                Node newcomer = graph_edge( graph, served, road ).to;
                if ( ticket[newcomer] > 0 ) continue;
                ticket[newcomer] = ++ticketsGiven;
                referrer[newcomer] = served;
                pqueue_push( lobby, newcomer, ticket[newcomer] );
            }
        } else {
            trip = path_from_parents( referrer, start, goal );
        }
    }

    pqueue_free( lobby );
    free( referrer );
    free( ticket );
    return trip;
}

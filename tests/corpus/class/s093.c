#include "queue.h"
#include "search.h"
#include <stdlib.h>
#include <stdio.h>

static void flip( Node list[], int len ) {
   for ( int lo = 0; lo < len / 2; lo++ ) {
      Node keep = list[lo];
      list[lo] = list[len - 1 - lo];
      list[len - 1 - lo] = keep;
   }
}

Path bfs( const Graph *graph, Node start, Node goal ) {
   int amount = graph_node_count( graph );
   // column 0 = found, column 1 = parent
   int ( *table )[2] = calloc( amount, sizeof( int[2] ) );
   Queue *open = queue_new();
   if ( table == NULL ) { printf( "error 1\n" ); exit( -1 ); }
   if ( open == NULL ) { printf( "error 2\n" ); exit( -1 ); }

   table[start][0] = 1;
   table[start][1] = NO_NODE;
   queue_push( open, start );

   Node spot = NO_NODE;
   while ( spot != goal && !queue_is_empty( open ) ) {
      spot = queue_pop( open );
      graph_visit( graph, spot );
      int e = 0;
      while ( e < graph_degree( graph, spot ) ) {
         Edge road = graph_edge( graph, spot, e++ );
         if ( table[road.to][0] ) {
            // nothing
         } else {
            table[road.to][0] = 1;
            table[road.to][1] = spot;
            queue_push( open, road.to );
         }
      }
   }

   Path trip = { NULL, 0 };
   if ( spot == goal ) {
      do {
         trip.length++;
         trip.nodes = realloc( trip.nodes, trip.length * sizeof( Node ) );
         trip.nodes[trip.length - 1] = spot;
         spot = table[spot][1];
      } while ( spot != NO_NODE );
      flip( trip.nodes, trip.length ); // was backwards
   }
   free( table );
   queue_free( open );
   return trip;
}

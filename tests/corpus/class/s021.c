/*********************************************
 * Lab 4 : Breadth First Search
 * (written before I finished queue.c/path.c)
 *********************************************/
#include <stdlib.h>
#include "search.h"

void Reverse( Node *pList, int nItems )
{
    int lo, hi;
    for( lo = 0, hi = nItems - 1; lo < hi; lo++, hi-- )
    {
        Node swap = pList[lo];
        pList[lo] = pList[hi];
        pList[hi] = swap;
    }
}

Path bfs( const Graph *graph, Node start, Node goal )
{
    int   nNodes  = graph_node_count( graph );
    Node *pQueue  = malloc( nNodes * sizeof( Node ) );
    Node *pParent = malloc( nNodes * sizeof( Node ) );
    char *pFlag   = calloc( nNodes, sizeof( char ) );
    int   nFront  = 0, nRear = -1, i;
    Path  Result  = { NULL, 0 };

    pQueue[++nRear] = start;
    pParent[start]  = NO_NODE;
    pFlag[start]    = 'Y';

    while( nFront <= nRear )
    {
        Node Here = pQueue[nFront];
        nFront++;
        graph_visit( graph, Here );
        if( Here == goal ) break;

        for( i = 0; i < graph_degree( graph, Here ); i++ )
        {
            Node There = graph_edge( graph, Here, i ).to;
            if( pFlag[There] != 'Y' )
            {
                pQueue[++nRear] = There;
                pParent[There]  = Here;
                pFlag[There]    = 'Y';
            }
        }
    }

    if( pFlag[goal] == 'Y' )                /* goal was reached */
    {
        Result.nodes = malloc( nNodes * sizeof( Node ) );
        for( i = goal; i != NO_NODE; i = pParent[i] )
            Result.nodes[Result.length++] = i;
        Reverse( Result.nodes, Result.length );
    }

    free( pFlag );
    free( pParent );
    free( pQueue );
    return Result;
}

#include "search.h"
#include "path.h"
#include "pqueue.h"
#include <stdlib.h>
#include <math.h>
// did dijkstra first, this is the same thing w/ every edge = 1

Path bfs(const Graph* graph, Node start, Node goal){
    int cnt = graph_node_count(graph);
    double* dist = malloc(cnt*sizeof(double));
    Node* pred = malloc(cnt*sizeof(Node));
    char* closed = calloc(cnt,1);
    for(int i=0;i<cnt;i++){ dist[i]=INFINITY; pred[i]=NO_NODE; }
    dist[start]=0;
    PQueue* pq = pqueue_new();
    pqueue_push(pq,start,0);
    while(!pqueue_is_empty(pq) && !closed[goal]){
        Node best = pqueue_pop(pq);
        if(closed[best]) continue; //stale
        closed[best]=1;
        graph_visit(graph,best);
        for(int i=0;i<graph_degree(graph,best);i++){
            Edge e = graph_edge(graph,best,i);
            //double alt = dist[best]+e.cost;
            double alt = dist[best]+1.0;
            if(alt<dist[e.to] && !closed[e.to]){
                dist[e.to]=alt;
                pred[e.to]=best;
                pqueue_push(pq,e.to,alt);
            }
        }
    }
    Path ret;
    if(dist[goal]==INFINITY){ ret = NO_PATH; }
    else{ ret = path_from_parents(pred,start,goal); }
    pqueue_free(pq); free(dist); free(pred); free(closed);
    return ret;
}

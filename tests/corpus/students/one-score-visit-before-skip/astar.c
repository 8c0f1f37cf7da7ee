/* Wrong: stores g + h in g, so estimates pile up along the route; calls graph_visit before skipping a stale entry. */
#include "path.h"
#include "pqueue.h"
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

Path astar(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    double* score = malloc(sizeof(double)*n); Node* parent = malloc(sizeof(Node)*n); bool* closed = malloc(sizeof(bool)*n);
    for(int i=0;i<n;i++){score[i]=INFINITY;parent[i]=NO_NODE;closed[i]=false;}
    PQueue* pq = pqueue_new();
    score[start]=0; pqueue_push(pq,start,0);
    while(!pqueue_is_empty(pq)){
        Node cur = pqueue_pop(pq);
        graph_visit(graph,cur);
        if(!closed[cur]){
            closed[cur]=true;
            if(cur==goal){break;}
            else{
                for(int i=0;i<graph_degree(graph,cur);i++){
                    if(!closed[graph_edge(graph,cur,i).to]){
                        double f = score[cur] + graph_edge(graph,cur,i).cost + graph_estimate(graph,graph_edge(graph,cur,i).to);
                        if(f<score[graph_edge(graph,cur,i).to]){
                            score[graph_edge(graph,cur,i).to]=f;
                            parent[graph_edge(graph,cur,i).to]=cur;
                            pqueue_push(pq,graph_edge(graph,cur,i).to,f);
    }}}}}}
    Path p = path_from_parents(parent,start,goal);
    pqueue_free(pq); free(score); free(parent); free(closed);
    return p;
}

/* Exercise 4 */
#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    Queue* q = queue_new();
    queue_push(q,start);
    int* visited = calloc(graph_node_count(graph),sizeof(int));
    int* par = malloc(graph_node_count(graph)*sizeof(int));
    for(int i=0;i<graph_node_count(graph);i++){
        par[i]=-1;
    }
    visited[start]=1;
    while(!queue_is_empty(q)){
        int x = queue_pop(q);
        graph_visit(graph,x);
        if(x==goal){
            //got there!!
            Path p = path_from_parents(par,start,goal);
            free(par);
            free(visited);
            return p;
        }
        else{
            for(int j=0;j<graph_degree(graph,x);j++){
                Edge e = graph_edge(graph,x,j);
                if(visited[e.to]==0){
                    queue_push(q,e.to);
                    visited[e.to]=1;
                    par[e.to]=x;
                }
            }
        }
    }
    //didnt get there
    free(par);
    free(visited);
    queue_free(q);
    return NO_PATH;
}

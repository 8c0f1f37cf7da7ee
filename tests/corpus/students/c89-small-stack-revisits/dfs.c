/* Wrong: the stack has one slot per node though a node can be pushed many times; a popped node that is already visited is not skipped. */
#include <stdlib.h>
#include "search.h"
#include "path.h"

Path
dfs(const Graph *pG, Node nStart, Node nGoal)
{
    int nCount, nTop, i;
    int *pStack, *pSeen, *pPrev;
    Node nCur, nAdj;
    Path ret;

    nCount = graph_node_count(pG);
    pStack = (int *) malloc(nCount * sizeof(int));
    pPrev  = (int *) malloc(nCount * sizeof(int));
    pSeen  = (int *) calloc(nCount, sizeof(int));
    for (i = 0; i < nCount; i++)
        pPrev[i] = NO_NODE;

    nTop = 0;
    pStack[0] = nStart;
    while (nTop >= 0) {
        nCur = pStack[nTop--];
        pSeen[nCur] = 1;
        graph_visit(pG, nCur);
        if (nCur == nGoal)
            break;
        for (i = graph_degree(pG, nCur) - 1; i >= 0; i--) {
            nAdj = graph_edge(pG, nCur, i).to;
            if (!pSeen[nAdj]) {
                pPrev[nAdj] = nCur;
                pStack[++nTop] = nAdj;
            }
        }
    } /* end while */

    ret = path_from_parents(pPrev, nStart, nGoal);
    free(pStack);
    free(pPrev);
    free(pSeen);
    return (ret);
}

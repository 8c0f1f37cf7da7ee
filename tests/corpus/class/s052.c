/******************************************************************************
 * @file   bfs.c
 * @brief  Breadth-first search. Single exit, all allocations checked.
 ******************************************************************************/
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "path.h"
#include "queue.h"
#include "search.h"

#define BIT_WORD(n)  ((uint32_t)(n) >> 5U)
#define BIT_MASK(n)  (UINT32_C(1) << ((uint32_t)(n) & 31U))

Path bfs(const Graph *graph, Node start, Node goal)
{
    Path         xResult   = NO_PATH;
    uint8_t      ucReached = 0U;
    const size_t uxCount   = (size_t)graph_node_count(graph);
    uint32_t    *pulBitmap = calloc(BIT_WORD(uxCount) + 1U, sizeof(uint32_t));
    Node        *pxLinks   = calloc(uxCount, sizeof(Node));
    Queue       *pxFifo    = queue_new();

    if ((NULL != pulBitmap) && (NULL != pxLinks) && (NULL != pxFifo))
    {
        pulBitmap[BIT_WORD(start)] |= BIT_MASK(start);
        queue_push(pxFifo, start);

        while ((0U == ucReached) && (false == queue_is_empty(pxFifo)))
        {
            const Node xHead = queue_pop(pxFifo);
            graph_visit(graph, xHead);

            if (goal == xHead)
            {
                ucReached = 1U;
                xResult   = path_from_parents(pxLinks, start, goal);
            }
            else
            {
                for (int32_t lIdx = 0; lIdx < graph_degree(graph, xHead); lIdx++)
                {
                    const Edge xEdge = graph_edge(graph, xHead, lIdx);
                    if (0U == (pulBitmap[BIT_WORD(xEdge.to)] & BIT_MASK(xEdge.to)))
                    {
                        pulBitmap[BIT_WORD(xEdge.to)] |= BIT_MASK(xEdge.to);
                        pxLinks[xEdge.to] = xHead;
                        queue_push(pxFifo, xEdge.to);
                    }
                }
            }
        }
    }

    if (NULL != pxFifo)
    {
        queue_free(pxFifo);
    }
    free(pxLinks);
    free(pulBitmap);

    return xResult;
}

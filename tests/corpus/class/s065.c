#include <stdint.h>
#include <stdlib.h>
#include "search.h"
#include "path.h"

#define internal static
typedef int32_t s32;
typedef uint8_t u8;

typedef struct { u8 *Base; size_t Used; } scratch_arena;

#define PushArray(Arena, Count, type) (type *)PushSize(Arena, (Count)*sizeof(type))
internal void *
PushSize(scratch_arena *Arena, size_t Size)
{
    void *Result = Arena->Base + Arena->Used;
    Arena->Used += Size;
    return(Result);
}

Path
bfs(const Graph *World, Node From, Node To)
{
    // NOTE: One zeroed block for the whole query, one free at the end.
    s32 CellCount = graph_node_count(World);
    scratch_arena Arena = {calloc(CellCount, 2*sizeof(Node) + sizeof(u8)), 0};
    Node *Work = PushArray(&Arena, CellCount, Node);
    Node *Via = PushArray(&Arena, CellCount, Node);
    u8 *IsQueued = PushArray(&Arena, CellCount, u8);

    s32 WorkCount = 0;
    Work[WorkCount++] = From;
    IsQueued[From] = 1;

    for(s32 WorkIndex = 0;
        (WorkIndex < WorkCount) && !IsQueued[To];
        ++WorkIndex)
    {
        Node Cell = Work[WorkIndex];
        graph_visit(World, Cell);
        for(s32 EdgeIndex = 0;
            EdgeIndex < graph_degree(World, Cell);
            ++EdgeIndex)
        {
            Node Test = graph_edge(World, Cell, EdgeIndex).to;
            if(!IsQueued[Test])
            {
                Work[WorkCount++] = Test;
                Via[Test] = Cell;
                IsQueued[Test] = 1;
            }
        }
    }

    Path Result = {0};
    if(IsQueued[To])
    {
        Result = path_from_parents(Via, From, To);
    }
    free(Arena.Base);
    return(Result);
}

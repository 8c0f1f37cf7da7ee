# Why each answer in answers.yaml is right. Reports show these unless the course withholds them.
1: g is the cost of the route found to n, and h estimates the rest, so their sum covers the whole path.
2: Dijkstra spreads evenly by cost. A* raises the keys of nodes far from the goal, and ends before many of them come up.
3: An estimate that is never too high cannot hide the best path. A* that never reopens nodes needs it to be consistent too.
4: The open list is the frontier. A node moves to the closed list when it is expanded.
5: Greedy search ignores the cost so far, so it follows a promising route however long that route becomes.
6: Last in, first out makes the search carry on from the newest node.
7: BFS finishes every node k edges away before any node k + 1 edges away.
8: Dijkstra orders the frontier by g, and A* by g + h. With h = 0 they are the same search.
9: The calls in progress are one path from the root. A DFS that pushes all neighbours at once can need more than BFS.
10: It goes level by level, and pays no attention to costs or estimates.

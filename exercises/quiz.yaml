# Answer in answers.yaml, or run: pathgrade quiz
questions:
  - question: A* gives each node n the value f(n) = g(n) + h(n). What does f(n) estimate?
    options:
      A: The cost that is left from n to the goal
      B: The cost of a whole path from the start to the goal that passes through n
      C: The number of nodes that will be visited before n
      D: The cost of the dearest edge that leaves n
  - question: Why does A* usually expand fewer nodes than Dijkstra's algorithm?
    options:
      A: It accepts a dearer path in order to finish sooner
      B: It searches from both ends at once
      C: Its estimate puts off the nodes that lead away from the goal
      D: It stops as soon as it first sees the goal
  - question: When is a heuristic called admissible?
    options:
      A: When it never overestimates the cheapest cost from a node to the goal
      B: When it never underestimates the cheapest cost from a node to the goal
      C: When it gives every node a different value
      D: When it can be computed in constant time
  - question: What does the open list hold?
    options:
      A: Every node that is not a wall
      B: The nodes that have been expanded and are finished with
      C: The nodes of the best path found so far
      D: The nodes that have been found and are waiting to be expanded
  - question: When does greedy best-first search return a worse path than A* with the same consistent heuristic?
    options:
      A: Whenever the graph has a cycle
      B: Whenever all edges have the same cost
      C: When the nodes that look closest to the goal lead to it by a costly detour
      D: Never, because both use the same heuristic
  - question: Which data structure holds the frontier of depth-first search?
    options:
      A: A first-in, first-out queue
      B: A stack, which may be the call stack
      C: A priority queue ordered by path cost
      D: A hash table ordered by node name
  - question: Which of these always finds a path with the fewest edges in a finite unweighted graph, if there is a path?
    options:
      A: Depth-first search
      B: Greedy best-first search
      C: Hill climbing
      D: Breadth-first search
  - question: How does A* differ from Dijkstra's algorithm?
    options:
      A: A* adds an estimate of the remaining cost to each node's priority
      B: A* ignores the cost of the route so far
      C: A* works only on grids
      D: A* needs no priority queue
  - question: On a wide, shallow tree, why can recursive depth-first search need less memory than breadth-first search?
    options:
      A: It always visits fewer nodes
      B: It stores only the leaves
      C: It keeps only the current path, while BFS keeps a whole level waiting
      D: Its stack never holds more than two nodes
  - question: In what order does breadth-first search explore the nodes?
    options:
      A: By rising estimate of the distance to the goal
      B: By rising number of edges from the start
      C: By rising total edge cost from the start, whatever the costs
      D: Along one branch to its end, then along the next

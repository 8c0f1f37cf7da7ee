# The course: its exercises, points, hints and limits. Edit it freely; nothing needs rebuilding.
format: 2
title: Pathfinding in C
total: 100    # pathgrade verify checks that the points below add up to this
seed: 20260901    # the generated cases are drawn from it
generated_cases: 64    # in each family of small random maps
scoring: rubric    # or proportional, or all-or-nothing
# rubric: {memory-leak: 1, no-stop-at-goal: 0}    # your own prices; see: pathgrade explain --prices

limits:
  cpu_ms: 500    # for one case
  cpu_ms_per_1000_nodes: 500    # added to cpu_ms and wall_ms, to leave room for an O(V^2) scan
  wall_ms: 1000    # for one case; time spent waiting for a busy machine does not count
  exercise_ms: 60000    # for all the cases of one exercise
  memory_mb: 256
  stack_mb: 64
  output_bytes: 2000    # kept from one case; the rest is dropped
  compile_cpu_ms: 10000
  compile_memory_mb: 512

quiz:
  points: 10
  reveal: true    # false keeps the right answers and their reasons out of students' reports

exercises:
  - name: queue
    points: {tests: 3, memory: 1}
    hints:
      - Draw a queue of three nodes. Which end does a push change, and which does a pop?
      - Keep track of both ends. In a linked list that is two pointers, and in an array that wraps round it is two indices.
      - The moments that need care are a push to an empty queue, a pop of the last node, and growing. Draw each, before and after.
  - name: stack
    points: {tests: 3, memory: 1}
    hints:
      - Only one end of a stack ever changes. An array and a count are enough to describe it.
      - The count is also the index of the first free slot, so the top is one below it.
      - Before a push, if the count equals the capacity, double the capacity and realloc. realloc takes bytes, and returns the array's new address.
  - name: path
    points: {tests: 3, memory: 1}
    hints:
      - You cannot allocate the path until you know its length. How can you learn it?
      - Walk from the goal until you stand on the start, counting. Meeting NO_NODE on the way means there is no path.
      - On the second walk, the goal goes in slot length - 1, its parent in the slot before, and the start in slot 0.
  - name: bfs
    points: {completeness: 4, optimality: 3, order: 3, memory: 2}
    hints:
      - You need a queue, and for each node two facts - whether it has been found, and its parent.
      - Mark a node as found at the moment you push it, the start too. Then no node is pushed twice.
      - When you pop the goal, build the path and break out of the loop, so that one set of frees serves every outcome.
  - name: dfs
    points: {completeness: 3, order: 3, memory: 2}
    hints:
      - Swapping the queue of BFS for a stack is not enough. Think about when a node is marked.
      - Push every unvisited neighbour, even one that is on the stack already. Mark a node when it is popped.
      - Straight after a pop, skip the node if it is marked. Only then mark it and call graph_visit.
  - name: dfs_recursive
    points: {completeness: 3, order: 3, memory: 2}
    hints:
      - dfs_recursive allocates and frees. A static helper does the exploring, and calls itself.
      - Let the helper return whether it reached the goal, so that its callers know to stop.
      - Return from the neighbour loop only when the call succeeded. After a failure, try the next neighbour, and leave the marks as they are.
  - name: pqueue
    points: {tests: 4, memory: 2}
    hints:
      - Start from your stack's growing array, with a node and a double in each slot.
      - Write two helpers. One moves an entry up while it is lower than its parent; the other moves it down while a child is lower.
      - Going down, check that each child exists, and swap with the lower of the two. Compare doubles with <, never by subtracting into an int.
  - name: dijkstra
    points: {completeness: 4, optimality: 4, order: 4, memory: 2}
    hints:
      - Keep g for every node, as a double that starts at INFINITY. The priority of a node is its g.
      - When a route is cheaper than the neighbour's g, three things change together - its g, its parent, and its place on the frontier.
      - To change its place, push it again. The old entry comes out later, when the node is already visited, so skip it before graph_visit.
  - name: heuristics
    points: {tests: 3, memory: 1}
    hints:
      - Take the absolute values of dx and dy first. Then sketch the shortest walk on squared paper.
      - With diagonal moves, the shorter offset is the number of diagonal steps.
      - What remains of the longer offset is walked straight. Chebyshev and octile differ only in the cost of a diagonal step.
  - name: greedy
    points: {completeness: 4, order: 4, memory: 2}
    hints:
      - Greedy search is BFS with another frontier. Which container gives the node that looks closest?
      - The priority is the estimate of the neighbour that you push. Edge costs play no part.
      - Keep every node found on the frontier, not only the best neighbour, and never push a node that was found before.
  - name: astar
    points: {completeness: 4, optimality: 5, order: 5, memory: 2}
    hints:
      - Start from a working Dijkstra. Only the priority has to change.
      - Keep g free of estimates. Add the neighbour's estimate only in the priority that you push.
      - Test for the goal after the pop. If you skip stale entries by comparing costs, compare f with f, or g with g.

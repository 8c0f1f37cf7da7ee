# Four assignments in the shapes that courses really set. docs/programs.md explains the keys.
format: 3
title: Graphs and puzzles, as programs
total: 44
seed: 20261230

exercises:
  # Functions of an abstract data type, under a driver that the course gives.
  - name: Dijkstra
    kind: program
    files: [Dijkstra.c, Graph.c]
    given: [driver.c, Graph.h, Dijkstra.h]
    points: {tests: 9, memory: 2, warnings: 1}
    hints:
      - Keep the best distance found so far for every vertex, and settle the nearest one next.

  # A whole program, which opens the file that its argument names.
  - name: maze
    kind: program
    args: ["{input}"]
    compare: exact
    cflags: [-std=c99]
    points: {tests: 8, memory: 2}
    hints:
      - Search breadth first, so that the first time you reach a cell is by a shortest way.

  # A solver, whose every shortest solution is right.
  - name: tiles
    kind: program
    points: {tests: 8, memory: 2}
    hints:
      - There are only 720 boards. Remember those that you have seen.

  # Many orders are right, and the work must grow as the solution's does.
  - name: toposort
    kind: program
    forbid: [qsort]
    points: {tests: 8, efficiency: 2, memory: 2}
    hints:
      - A task is ready when every task that it waits for has been printed.

format: 2
questions:
  - {question: Which search keeps a queue?, options: {A: BFS, B: DFS}}
  - {question: Which searches use costs?, type: several, options: {A: Dijkstra, B: DFS, C: A*}}

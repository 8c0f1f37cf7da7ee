about: >
  Every edge of the goal leads away from it, so there is no path, though the graph is in one
  piece.
start: S
goal: G
directed: true
edges: [[S, A], [A, B], [B, S], [G, A], [G, C], [C, B]]
expect: {path: none}

about: >
  An edge of cost 0 is still an edge, and a ring of them must not trap the search.
start: S
goal: G
edges: [[S, A, 0], [A, B, 0], [B, S, 0], [B, C, 1], [C, G, 0], [S, G, 2]]
expect: {cost: 1}

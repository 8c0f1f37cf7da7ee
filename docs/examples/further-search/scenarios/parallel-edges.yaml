about: >
  Several edges join the same two nodes, and the cheapest is neither first nor last.
start: S
goal: G
edges: [[S, A, 7], [S, A, 1], [S, A, 9], [A, G, 8], [A, G, 2], [A, G, 6], [S, G, 5]]
expect: {cost: 3}

about: >
  An edge may lead back to its own node. A node must not become its own parent.
start: S
goal: G
edges: [[S, S, 0], [S, A, 2], [A, A, 1], [A, G, 2], [G, G, 0]]
expect: {cost: 4}

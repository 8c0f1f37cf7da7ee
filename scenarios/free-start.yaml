about: >
  A and B are reached for nothing, and each then offers the other a dearer route. A cost of 0 so
  far must not be read as "no route yet".
start: S
goal: G
edges: [[S, A, 0], [S, B, 0], [A, B, 5], [A, C, 1], [B, D, 1], [S, E, 3], [C, G, 9], [D, G, 9]]
expect: {cost: 10}

about: >
  Edges have a direction. The edge from G to S is no way from S to G.
start: S
goal: G
directed: true
edges: [[G, S, 1], [S, A, 2], [B, S, 1], [A, C, 2], [C, B, 1], [B, G, 2], [C, A, 1]]
expect: {cost: 7}

about: >
  The routes differ by less than 1, so costs and priorities must stay doubles.
start: S
goal: G
edges: [[S, G, 0.95], [S, A, 0.5], [S, B, 0.25], [B, A, 0.1], [A, G, 0.4], [B, G, 0.65]]
estimates: {S: 0.5, A: 0.3, B: 0.35, G: 0}
expect: {cost: 0.75}

hidden: true
about: >
  The goal is seen at once, along a dear edge. Stopping then, or never improving a waiting node,
  misses the cheap way round.
start: S
goal: G
edges: [[S, G, 10], [S, A, 1], [A, B, 2], [B, G, 3]]
estimates: {S: 5, A: 4, B: 3, G: 0}
expect: {cost: 6}

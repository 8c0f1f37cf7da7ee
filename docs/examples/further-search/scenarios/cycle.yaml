about: >
  A ring with the goal on a spur. A search that does not mark nodes can go round for ever.
start: A
goal: G
edges: [[A, B], [B, C], [C, D], [D, E], [E, F], [F, A], [E, G]]
expect: {cost: 3}

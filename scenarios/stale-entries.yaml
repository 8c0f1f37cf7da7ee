about: >
  A is offered three routes, each cheaper than the last. Its older entries come up before the
  goal, and must be skipped.
start: S
goal: G
directed: true
edges: [[S, A, 9], [S, B, 1], [B, A, 6], [B, C, 1], [C, A, 1], [A, G, 20]]
expect: {cost: 23}

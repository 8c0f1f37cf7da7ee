about: >
  Totals pass 2^31 and differ by 1. An int, a float, or a large number in place of INFINITY goes
  wrong.
start: S
goal: G
edges:
  - [S, A, 20000000000]
  - [S, B, 20000000001]
  - [A, G, 20000000002]
  - [B, G, 20000000000]
expect: {cost: 40000000001}

about: >
  Five nodes wait at costs that differ only in their tenth digit. A float cannot tell them apart.
start: S
goal: G
directed: true
edges:
  - [S, A, 1000000003]
  - [S, B, 1000000001]
  - [S, C, 1000000005]
  - [S, D, 1000000002]
  - [S, E, 1000000004]
  - [D, G, 1000]
expect: {cost: 1000001002}

about: >
  Every node is a neighbour of the start, and the chain joins them too. A DFS that marks nodes as
  it pushes them leaves the chain.
start: S
goal: G
nodes: [G]
edges: [[S, A], [S, B], [S, C], [S, D], [S, E], [A, C], [C, E], [E, B], [B, D]]
expect: {path: none}

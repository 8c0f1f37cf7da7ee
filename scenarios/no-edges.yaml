about: >
  Two nodes and no edge. A frontier with one slot for each edge has none for the start.
start: S
goal: G
nodes: [S, G]
edges: []
expect: {path: none}

about: >
  One route to every node. BFS goes level by level, and DFS branch by branch.
start: R
goal: K
edges: [[R, A], [R, B], [R, C], [A, D], [A, E], [B, F], [C, H], [C, I], [E, J], [H, K], [H, L]]
expect: {cost: 3}

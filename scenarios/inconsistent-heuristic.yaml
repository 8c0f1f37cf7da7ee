about: >
  No estimate is too high, but B's drops by 4 along an edge of cost 1. A* with a closed list
  returns 8, and A* that reopens A returns 7. Both pass.
start: S
goal: G
directed: true
edges: [[S, A, 3], [S, B, 1], [B, A, 1], [A, G, 5]]
estimates: {S: 0, A: 0, B: 4, G: 0}
expect: {cost: 7}

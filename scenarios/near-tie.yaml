about: >
  The way through A is cheaper by 1 in 100,000. An A* that breaks ties by scaling the estimate up a
  little takes the direct edge.
start: S
goal: G
directed: true
edges: [[S, A, 1], [A, G, 100000], [S, G, 100002]]
estimates: {S: 100001, A: 100000, G: 0}
expect: {cost: 100001}

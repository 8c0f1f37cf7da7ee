about: >
  The path is the start alone, at cost 0.
grid: |
  ...
  ...
start: [1, 1]
goal: [1, 1]
expect: {cost: 0}

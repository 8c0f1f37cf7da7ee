about: >
  The shortest path that has a step in it.
grid: |
  ...
  .GS
  ...
expect: {cost: 1}

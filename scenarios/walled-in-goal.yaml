about: >
  The goal has no neighbours. A diagonal move may not slip between two walls to reach it.
grid: |
  S.....
  ...#..
  ..#G#.
  ...#..
moves: 8
expect: {path: none}

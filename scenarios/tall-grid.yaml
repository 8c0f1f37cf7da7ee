about: >
  A grid that is not square, with the goal above the start and to its left.
grid: |
  G..
  ##.
  ...
  .##
  ...
  ##.
  ...
  .#.
  ..S
expect: {cost: 14}

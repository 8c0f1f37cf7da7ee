about: >
  A wall cuts the map in two. A search must visit all of its own side, then report that there is
  no path.
grid: |
  S...#...
  ....#...
  ....#..G
  ....#...
expect: {path: none}
teaching: true

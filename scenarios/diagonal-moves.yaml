about: >
  Eight moves, with diagonals at the square root of 2. Costs kept in an int go wrong here.
grid: |
  S....#....
  .....#....
  ..#..#..#.
  ..#.....#.
  ..#######.
  .........G
moves: 8
expect: {cost: 13.414}

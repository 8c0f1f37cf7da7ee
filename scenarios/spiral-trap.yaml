about: >
  Every step into the spiral looks closer to the goal than the shortcut does, which begins by
  moving away. Greedy search winds all the way round, for 36 steps; A* takes 24.
grid: |
  ###############
  ######........#
  ######.######.#
  ######.#....#.#
  .S.....#.##.#.#
  .#######.#G.#.#
  .#######.####.#
  .#######......#
  .........######
expect: {cost: 24}
teaching: true

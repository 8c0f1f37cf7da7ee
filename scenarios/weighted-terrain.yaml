about: >
  A swamp lies on the straight line. The fewest steps go through it, and the cheapest path goes
  round.
grid: |
  ..23332..
  .3699963.
  S4999994G
  .3699963.
  ..2555...
  .........
expect: {cost: 14}
teaching: true

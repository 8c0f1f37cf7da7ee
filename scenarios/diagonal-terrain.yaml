about: >
  Eight moves over uneven ground, so nodes on the frontier are often offered a cheaper route.
grid: |
  S1312141
  13921912
  21#93#11
  14119213
  3192#191
  1213119G
moves: 8
expect: {cost: 13.657}
teaching: true

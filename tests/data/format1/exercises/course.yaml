format: 1
title: Two searches
generated_cases: 0
exercises:
  - {name: astar, points: {completeness: 4, optimality: 5, order: 5}}
  - {name: bfs, points: {completeness: 4, optimality: 3, order: 3}}

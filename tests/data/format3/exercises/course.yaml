format: 3
title: A search and a queue
generated_cases: 0
quiz: {points: 2}
assignments:
  - {name: week1, exercises: [astar, queue, quiz]}
exercises:
  - {name: astar, points: {completeness: 4, optimality: 5, order: 5}}
  - {name: queue, points: {tests: 4}}

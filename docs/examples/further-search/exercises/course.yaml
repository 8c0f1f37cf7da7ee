# A course made only of exercises of its own. docs/exercises.md explains each key.
format: 2
title: Further search
total: 80
seed: 20270111

exercises:
  - name: flood
    kind: traversal
    order: breadth-first
    points: {completeness: 3, order: 3, memory: 2}
    hints:
      - It is breadth-first search with no goal, and so with no parents and no path.
      - Mark a node when you push it, the start too. Stop when the queue is empty.
  - name: depth_walk
    kind: traversal
    order: depth-first
    recursion: required
    points: {completeness: 3, order: 3, memory: 2}
    hints:
      - Let a static helper visit one node, and call itself for each neighbour that is not marked.
      - Test a neighbour's mark just before the call. An earlier call may have reached it.
  - name: weighted_astar
    kind: search
    order: {key: {g: 1, h: 2}, reopen: allowed}
    cost: {within: 2}
    points: {completeness: 4, optimality: 4, order: 4, memory: 2}
    hints:
      - Start from A*. Only the priority changes.
      - The weight belongs in the priority. Keep g free of estimates.
  - name: bidirectional
    kind: search
    order: any
    cost: least
    points: {completeness: 4, optimality: 4, efficiency: 4, memory: 2}
    hints:
      - Keep two of everything, one for each direction. The backward search reads reverse.h.
      - The first node that both searches reach need not lie on a cheapest path.
      - Remember the cheapest whole path seen. Stop once the two radii add up to its cost.
  - name: ida_star
    kind: search
    order: any
    cost: least
    largest: 8    # Its time grows exponentially, so it gets only tiny cases, and its budget's.
    points: {completeness: 4, optimality: 4, efficiency: 4, memory: 2}
    hints:
      - One round is a depth-first search that turns back wherever g + h is over the bound.
      - The next bound is the lowest g + h that was over this one. If there was none, there is no path.
  - name: puzzle
    kind: suite
    points: {tests: 11, memory: 1}
    weights:
      is_as_good_as_misplaced_tiles_at_scale: 3
      is_as_good_as_manhattan_at_scale: 3
      is_better_than_manhattan_at_scale: 2
    hints:
      - Make the puzzle easier by dropping a rule. The easier puzzle's exact cost never overestimates.
      - If tiles could pass through each other, how many moves would each need?
      - Two tiles in their own row, in the wrong order, cannot pass unless one leaves the row.
  - name: hash_set
    kind: suite
    points: {tests: 8, memory: 2}
    hints:
      - Turn a value into a slot with unsigned arithmetic. In C, -7 % 4 is -3.
      - When the table grows, every value's slot changes.

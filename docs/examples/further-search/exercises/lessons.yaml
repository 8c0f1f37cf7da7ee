# What the ids in this course's rule_out(...) calls mean.
estimate-too-high:
  headline: the estimate is more than the moves that are really needed
  help: Work out your estimate for the board shown. Does one move get counted twice, or the blank?
  lesson: >
    A heuristic is admissible if it never overestimates. One that does can hide the best solution
    behind a worse one. The blank is no tile: every move moves it, so counting it counts moves twice.
estimate-jumps:
  headline: one move changes the estimate by more than 1
  help: Compare the two boards shown. Which part of your sum changes by more than the move costs?
  lesson: >
    A heuristic is consistent if no move lowers it by more than that move costs. A* then expands each
    state once at most.
estimate-too-weak:
  headline: the estimate is sound, and a stronger one would spare A* more work
  help: What does your estimate ignore, that makes the real puzzle harder?
  lesson: >
    Of two consistent heuristics, the one that is never lower expands no more states. Misplaced tiles
    ignore how far each must go, and Manhattan distance ignores that tiles get in each other's way.
set-keeps-duplicates:
  headline: a value that is added twice is stored twice
  help: Look the value up before you store it.
  lesson: A set holds a value or it does not, so a second add must change nothing.
set-loses-values-when-grown:
  headline: values go missing once the table has grown
  help: A value's slot depends on the table's size. What happens to the old values when that changes?
  lesson: Growing a hash table means adding every value again, since each belongs in another slot now.

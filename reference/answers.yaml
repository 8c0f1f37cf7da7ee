# The quiz key. reasons.yaml says why.
1: B
2: C
3: A
4: D
5: C
6: B
7: D
8: A
9: C
10: B

# Write one letter after each number, as in "1: A". The questions are in quiz.yaml.
1:
2:
3:
4:
5:
6:
7:
8:
9:
10:

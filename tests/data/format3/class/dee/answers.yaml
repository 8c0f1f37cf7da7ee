1: B
2: A C

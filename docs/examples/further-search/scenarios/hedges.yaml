format: 2
about: A maze from a text file, which has its own characters.
teaching: true
maze: hedges.txt
wall: "%"
start: P
goal: "."

about: >
  The start has no neighbours. The search visits it alone, and reports no path.
grid: |
  .#...
  #S#.G
  .#...
expect: {path: none}

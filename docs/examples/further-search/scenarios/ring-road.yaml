format: 2
about: A road graph in the DIMACS format. The long way round is the cheaper.
map: ring-road.gr
start: 1
goal: 5
expect: {cost: 16}

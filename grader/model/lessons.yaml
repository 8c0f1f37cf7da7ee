# What each finding means. An id is public: it is never renamed or removed.
#   price     is its kind under a rubric (model/price.h); without one, it varies with what fails
#   design    marks a mistake in the shape of the code, so that few edits are tried on it
#   headline  follows the exercise's name in a report
#   help      says what to try, and never hands over the code
#   lesson    is what `pathgrade explain ID` adds

# Mistakes in the search

stops-when-goal-is-discovered:
  design: true
  price: heart
  headline: you stop when the goal is first seen; a cheaper route may still be waiting
  help: Think about the moment at which the goal's cost becomes final. Is it when an edge reaches it?
  lesson: >
    Seeing the goal at the end of an edge shows only that some route leads there. Say S reaches G
    directly for 10, and through A for 1 + 1. Expanding S sees G at 10 while A is still waiting. A
    cost is final only when its node has the lowest key and comes off the frontier. BFS may stop at
    first sight, because there every edge counts the same. Dijkstra and A* may not.
queued-node-never-improved:
  price: heart
  headline: a node keeps the first route that reached it, even when a cheaper one turns up
  help: What should happen when an edge leads to a node that is on the frontier already?
  lesson: >
    In BFS the first route to a node is a best one, so a node that was found can be ignored. With
    costs that is false. S may find B for 5, and A may then offer B for 2. A neighbour must be
    updated when it is new, and also when the new route is cheaper than the one it has.
cost-overwritten-without-comparing:
  price: heart
  headline: every new route replaces a node's cost, cheaper or not
  help: Look at what you check before you change a neighbour's cost and parent.
  lesson: >
    g is the cost of the cheapest route found so far, so it may only fall. If the latest route
    always wins, a node reached for 2 can end up recorded at 9, and everything beyond it inherits
    the error. Relaxing an edge is a comparison first and an update second.
priority-not-lowered:
  price: heart
  headline: a cheaper route to a waiting node does not move it forward on the frontier
  help: When a node's cost falls, how does the priority queue find out?
  lesson: >
    A heap orders an entry when it is pushed. Changing a cost in an array, or a key inside the heap,
    moves nothing, so the node waits as long as its old cost demanded. Either push it again and
    skip the stale entry later, or sift it up after you lower its key.
parent-not-updated:
  price: heart
  headline: a cheaper route changes a node's cost, but not its parent
  help: Your visits are right. List all that must change when a route improves.
  lesson: >
    The cost and the parent describe one route between them. If the cost follows the cheaper route
    and the parent stays with the first, the search runs perfectly and then reads back a path that
    it had already rejected.
parent-overwritten:
  price: heart
  headline: a later, worse route replaces a node's parent
  help: Your visits are right. Under what condition do you set a parent?
  lesson: >
    A parent may change only when the route really is better. In BFS that means never after the
    node is first found. In Dijkstra and A* it means inside the same test that lowers the cost. Set
    anywhere else, the last neighbour to look at the node wins.
stale-entry-expanded:
  price: blemish
  headline: a node that was on the frontier twice is expanded twice
  help: Straight after a pop, ask whether this node has been dealt with already.
  lesson: >
    Pushing a node again leaves its old entry behind. That is fine, as long as the old entry is
    thrown away when it comes out. Expanding it repeats work, and on some graphs the repeats
    multiply. Skip it before you call graph_visit.
stops-at-a-stale-entry:
  price: heart
  headline: the search ends when an old entry for a visited node comes off the frontier
  help: A stale entry is of no use. Does that say anything about the entries behind it?
  lesson: >
    After a cheaper route, a node has two entries, and the dearer comes out later. It should end
    that round of the loop, and not the loop.
neighbours-never-queued:
  price: all
  headline: the search never gets past the start
  help: Work out your test for pushing a neighbour, with the values that your arrays begin with.
  lesson: >
    No neighbour ever comes off the frontier. Often every cost starts at 0 in place of INFINITY, so
    no route is cheaper, or the test of a mark is the wrong way round.
greedy-reopens:
  price: blemish
  headline: greedy search opens a visited node again when it finds a cheaper route
  help: What part do the costs of routes play in greedy search?
  lesson: >
    Reopening belongs to A*, where it protects optimality. Greedy search promises no optimality, and
    its key, h, does not depend on the route. A second visit can therefore find nothing new.
start-not-marked:
  price: blemish
  headline: the start is never marked, so an edge back to it queues it again
  help: Every other node is marked as it joins the frontier. How does the start join?
  lesson: >
    The start is pushed before the loop, so it misses whatever the loop does to a new node. Its
    first neighbour then finds it "new", pushes it, and becomes its parent.
start-visited-twice:
  price: blemish
  headline: graph_visit is called twice for the start
  help: The loop visits the start when it takes it off the frontier. Is it visited before that too?
  lesson: >
    Marking the start and pushing it belong before the loop. Visiting it does not, since it comes
    off the frontier like any other node. The search itself is right.
reports-a-visit-again:
  price: blemish
  headline: graph_visit is called again for a node that was visited
  help: Call it in one place, after you have checked that the node is new.
  lesson: >
    Without the extra calls, the order is right. They often come from a second call in the loop over
    neighbours, or from a call that stands before the test for a stale entry.
no-visited-set:
  price: heart
  headline: nothing records which nodes were seen, so a cycle is walked for ever
  help: Trace two nodes that lead to each other. What stops the search going back?
  lesson: >
    A tree has one route to each node, and a graph may have endlessly many. A search ends because
    it marks nodes and refuses those that are marked. Check that a mark is both set and tested.
no-stop-at-goal:
  price: blemish
  headline: the search carries on after it has visited the goal
  help: Once the goal comes off the frontier, is there anything left to learn?
  lesson: >
    Running until the frontier is empty finds routes to every node, which is right when you want
    them all. Here one route is wanted, and it is known as soon as the goal is visited. On a large
    map the rest is most of the work.
one-round-short:
  price: edge
  headline: the loop stops after V - 1 rounds, so the last node is never visited
  help: Let the frontier, not a count, decide when the loop ends.
  lesson: >
    Some textbook versions run V - 1 rounds, since the last node's cost is final without a visit. A
    search that must notice the goal, or show that the frontier is empty, needs that last round.
visits-unreachable-nodes:
  price: blemish
  headline: the search goes on to nodes that no route has reached
  help: What does it mean when the lowest cost left is infinite?
  lesson: >
    If every node is queued from the beginning, the frontier is only those with a finite cost. When
    the best that remains is infinite, the frontier is empty and there is no path.
stack-for-queue:
  design: true
  price: another
  headline: "this is depth-first order: the newest node is taken first"
  help: Which waiting node is nearest the start, the oldest or the newest?
  lesson: >
    BFS finds fewest edges because it finishes one level before it begins the next. That comes from
    taking nodes in the order they were found. Taking the newest first dives instead.
bfs-uses-costs:
  price: another
  headline: "this is Dijkstra's order: BFS counts edges, not costs"
  help: Leave the edges' costs out of it.
  lesson: >
    BFS looks for the path with the fewest edges, however dear they are. Ordering the frontier by
    cost answers another question, and may return a longer chain of cheap edges.
queue-for-stack:
  design: true
  price: another
  headline: "this is breadth-first order: the oldest node is taken first"
  help: To go deeper, which waiting node must come next?
  lesson: >
    DFS always carries on from the latest node that has an unvisited neighbour, which is last in,
    first out. A queue spreads out level by level.
dfs-marks-on-push:
  design: true
  price: heart
  headline: you mark nodes when pushing, so this is not depth-first
  help: A node deep in the stack may also be next to the node you are on. Can it come next?
  lesson: >
    Let S lead to A and B, A to C and B, and let B be pushed first. If B is marked then, A cannot
    push it again, and it stays buried even when the search stands beside it. The path is valid, but
    the order is not depth-first. Let a node be pushed many times, and mark it when it is taken.
unmarks-on-return:
  price: heart
  headline: a dead end is unmarked on return, so it is explored again by every other route
  help: If the goal could not be reached from a node once, can it be the next time?
  lesson: >
    Unmarking suits listing all paths, as in puzzles. To find one path it is wasted, and the waste
    is exponential. A small open grid has millions of simple paths.
never-backtracks:
  price: heart
  headline: the search gives up at its first dead end
  help: When one neighbour fails, what happens to the others?
  lesson: >
    Returning the result of the first recursive call returns its failure too. Only success may end
    the loop over neighbours. After a failure the next neighbour must get its turn.
hill-climbing:
  design: true
  price: another
  headline: "this is hill climbing: only the best neighbour is kept"
  help: Where do the neighbours that you did not choose go?
  lesson: >
    Greedy best-first search picks the best of all the nodes found so far, not the best neighbour of
    the current one. The frontier is what lets it leave a dead end, and makes it complete.
dfs-recurses:
  design: true
  price: another
  headline: the search calls itself, and this exercise asks for a loop
  help: Keep the waiting nodes in a container, such as a Stack, and loop until it is empty.
  lesson: >
    Recursion borrows the C stack, which is small and fixed. A stack on the heap does the same job
    for a path of any length.
dfs-does-not-recurse:
  design: true
  price: another
  headline: this exercise asks for recursion, and the search does not call itself
  help: Let a helper visit one node, then call itself for each unvisited neighbour.
  lesson: >
    In a recursive DFS the calls in progress are the current path, and returning is backtracking.
    The grader sees this in the depth of the C stack at each graph_visit, so call it as you go.
greedy-adds-cost:
  price: another
  headline: "this is the order of A*: the cost so far is added to the estimate"
  help: What is the only thing that greedy search looks at?
  lesson: >
    Greedy search takes the node that looks closest to the goal, whatever it cost to get there. That
    makes it quick, and easy to mislead. Adding g is the cure, and its name is A*.
estimate-not-used:
  price: another
  headline: the estimate is not used, so the search has no sense of direction
  help: Look at the priority that you push. Where is graph_estimate?
  lesson: >
    Ordered by g alone, a search is Dijkstra's, and spreads evenly in all directions. The estimate
    is what puts off the nodes that lead away from the goal.
dijkstra-uses-estimate:
  price: another
  headline: "this is the order of A*: Dijkstra's algorithm uses no estimate"
  help: Order the frontier by what is known, and nothing else.
  lesson: >
    Dijkstra's algorithm visits nodes strictly by their cost from the start, and knows nothing of
    where the goal lies. Its guarantee therefore holds however bad the estimates are.
cost-not-used:
  price: another
  headline: "this is greedy order: the cost so far is not used"
  help: The key estimates a whole path. Which half is missing?
  lesson: >
    h says how promising a node looks, and g says what it has cost already. Without g, a route that
    keeps looking close is followed however dear it becomes.
another-algorithm:
  price: another
  headline: this is the order of another search
  help: Read in search.h which node this search takes next, and compare that with your frontier.
  lesson: >
    All the searches share one loop, and differ in the node that they take off the frontier. On the
    cases that tell them apart, these visits follow another one's rule.
estimate-overweighted:
  price: heart
  headline: the estimate counts for more than the cost
  help: Check that the estimate enters the priority exactly once, as it is.
  lesson: >
    Multiplying h gives weighted A*, which is often faster. The estimate can then be too high, and
    may hide the best path until the goal has been taken by a worse one.
estimate-underweighted:
  price: heart
  headline: the estimate counts for less than this search asks
  help: Compare the priority that you push with the key in the exercise's statement.
  lesson: >
    The weight on h is what makes a weighted search hurry towards the goal. With less of it the
    path may be as good, but the search is another one, and visits more nodes.
estimate-added-into-cost:
  price: heart
  headline: the estimate is stored in g, so estimates pile up along a route
  help: Keep what a route has cost apart from the priority that you push.
  lesson: >
    g is a fact, and f = g + h is a forecast. If f is saved as the node's cost, each step adds
    another forecast on top, and routes with many nodes look far dearer than they are.
estimate-of-wrong-node:
  price: heart
  headline: a neighbour is queued with the estimate of the node being expanded
  help: Check which node you pass to graph_estimate.
  lesson: >
    A priority describes the node that is pushed. With the parent's estimate, all its neighbours
    look alike, and the step towards the goal is no better than the step away.
costs-ignored:
  price: heart
  headline: every edge counts as 1, whatever it costs
  help: Where does the edge's own cost enter the cost of a route?
  lesson: >
    Counting edges is BFS. With costs, three cheap edges can beat one dear one, and only adding the
    real costs shows it.
priority-is-edge-cost:
  price: heart
  headline: a node is queued with the cost of its last edge, not of its whole route
  help: Compare the number that you store for a node with the number that you push.
  lesson: >
    Always taking the cheapest single edge is Prim's algorithm, which builds a spanning tree. A
    shortest path needs the cheapest total from the start.
highest-key-first:
  price: heart
  headline: the node with the highest key comes off the frontier first
  help: Check the direction of each comparison, and the sign of the priority.
  lesson: >
    The argument for a best-first search is that nothing waiting is better than what is taken.
    Many heaps in books and libraries keep the greatest on top, and this one needs the least.
ordered-by-node-number:
  price: heart
  headline: the frontier is ordered by the nodes' numbers
  help: An entry holds a node and a key. Which of them do you compare?
  lesson: >
    A node's number is only its name. It may break ties, but the order must come from the key.
priority-truncated:
  price: edge
  headline: keys that differ by a fraction are treated as equal
  help: Follow a priority from where it is computed to where it is compared. Is it ever an int?
  lesson: >
    A comparison that returns a - b as an int turns 0.6 into 0, and a key kept in an int loses its
    fraction too. Diagonal steps and real distances differ by just such amounts. A difference of
    billions does not fit in an int at all.
costs-in-int:
  price: edge
  headline: costs lose their fractions, as they do in an int
  help: Check the type of every variable and array that holds a cost.
  lesson: >
    C converts a double to an int without a word. 1.9 becomes 1, and anything past about two
    billion becomes nonsense. Costs are doubles from the edge to the priority.
costs-in-float:
  price: edge
  headline: costs that are close together are confused, as they are in a float
  help: Check the type of every variable and array that holds a cost, and any tolerance you allow.
  lesson: >
    A float keeps about 7 digits, so 1000000001 and 1000000009 are one number. A double keeps about
    16. The grader compares costs to 12.
infinity-too-small:
  price: edge
  headline: the number that stands for "no route yet" is less than some real routes cost
  help: Use a value that no sum of costs can reach. math.h has one.
  lesson: >
    A new route is taken only if it is cheaper than the old value. If that starts at 999 or a
    billion, any dearer route looks like no improvement, and its node is never reached.
zero-cost-edge-ignored:
  price: edge
  headline: an edge of cost 0 is treated as no edge
  help: Find where a cost of 0 is given a second meaning.
  lesson: >
    A matrix often uses 0 for "no edge", which works only until an edge is free. Every edge that
    graph_edge returns is real, whatever it costs.
parallel-edge-lost:
  price: edge
  headline: of two edges between the same nodes, only one is used
  help: What happens in your own copy of the graph when a second edge joins the same pair?
  lesson: >
    Two roads may join two towns. A table with one slot for each pair must keep the cheaper, not
    the first or the last. Reading the edges straight from the graph avoids the question.
directed-edge-taken-both-ways:
  price: heart
  headline: one-way edges are followed backwards
  help: Follow only the edges that graph_edge gives for the node you are on.
  lesson: >
    An edge from A to B says nothing about B to A. Where a road runs both ways, the graph lists it
    at both ends already.
neighbour-skipped:
  price: heart
  headline: one edge of every node is never looked at
  help: Check both ends of your loop over the edges.
  lesson: >
    A node's edges are numbered from 0 to graph_degree() - 1. Starting at 1, or stopping one early,
    loses an edge at each node, and on an open grid the search may still seem to work.
visit-called-too-late:
  price: blemish
  headline: a node is reported after its neighbours, so the start comes last
  help: Look at where graph_visit stands. Is it before the loop over the edges, or after it?
  lesson: >
    A node is visited when the search arrives at it, before any of its edges is followed. If
    graph_visit comes after the recursive calls, each node is reported on the way back out. That
    order is called post-order. It is useful elsewhere, but it is not the order of the search.
visit-called-on-push:
  design: true
  price: blemish
  headline: graph_visit is called when a node is added to the frontier, not when it is taken
  help: Move the call to where a node is about to be expanded.
  lesson: >
    Nodes join the frontier in the order of the edges, and leave it in the order of their keys.
    Only the second shows the algorithm. Your search itself may well be right.
visits-not-reported:
  price: another
  headline: graph_visit is never called
  help: Call it once for each node, as you take that node off the frontier to expand it.
  lesson: >
    The grader cannot see inside your loop. The calls to graph_visit are its only record of the
    order, so without them the points for order are lost even when the path is right.
path-reported-as-visits:
  design: true
  price: another
  headline: graph_visit is called for the nodes of the path, and not for the nodes that are expanded
  help: Call it inside the search's loop, for each node that you take off the frontier.
  lesson: >
    The visits are all that the search tried, dead ends too. They are the grader's only evidence of
    which algorithm this is, and any search can list its path afterwards.
reads-no-edge:
  price: all
  headline: your code never reads an edge, so its answers cannot come from the graph
  help: A search learns where it may go from graph_degree and graph_edge. Where do you call them?
  lesson: >
    Visiting nodes is not yet searching. A search starts at the start, asks for the edges that leave
    it, and moves only along those. Code that never calls graph_edge gives the same answer on every
    graph of one size, so the few cases that it gets right are luck, and earn nothing.
same-output-always:
  design: true
  price: all
  headline: the program prints the same thing, whatever its input
  help: Check that it reads its input, and that what it prints is worked out from that.
  lesson: >
    The cases have different answers, and this program gave one output for all of them. It may be
    right on a few by luck, as "no path" often is. That earns nothing. Print the values that you
    read, to see whether they arrive, and then follow them to the line that prints the answer.
fitted-to-the-tests:
  design: true
  price: all
  headline: your code passes the tests that you can read, and next to no other case
  help: Work the answer out from the arguments, for any arguments that the header allows.
  lesson: >
    The tests in the course are examples. The grader also draws fresh cases, and checks your answers
    itself. Code that looks the examples up, or is bent until they pass, fails those, and earns
    nothing.
does-nothing:
  price: all
  headline: the search visits no node and finds no path
  help: Begin with the start on the frontier, and check the condition of your loop.
  lesson: >
    The function returned NO_PATH every time without a single graph_visit. Often the start is never
    pushed, or the test for an empty frontier is the wrong way round.
size-limit:
  price: edge
  headline: the search works up to some number of nodes, and fails above it
  help: Look for an array or a constant of about that size. Take the size from graph_node_count.
  lesson: >
    An array of a fixed size is right for every graph that fits in it. Past its end, C overwrites
    whatever lies there, so the failure can look like anything.
frontier-overflows:
  price: edge
  headline: nodes go missing once the frontier is full
  help: Look at what a push does when there is no room. Let the frontier grow, or use the course's.
  lesson: >
    A frontier can hold nearly every node at once. One that drops a push, or writes over an older
    entry, loses a node for good, since that node is marked already.
index-minus-one:
  price: edge
  headline: the index -1 is used as a node when the frontier is empty
  help: Your scan for the best node gives -1 when it finds none. Test for that before you use it.
  lesson: >
    With no path, the frontier runs out while some nodes are still unvisited. That is the end of the
    search. The array is large enough, and -1 is simply not in it.
state-survives-between-calls:
  price: heart
  headline: "right alone, wrong after another search: state survives between calls"
  help: Look at every global and static variable. What does it hold when the second call begins?
  lesson: >
    A static variable is set once, when the program starts, and not at each call. The grader calls
    a search hundreds of times in one process, as a game would. Marks, counters and "found" flags
    must be reset at the top of the function, or be local to it.

# Mistakes in the path

start-equals-goal:
  price: edge
  headline: the case in which the start is the goal is mishandled
  help: Trace your code with start == goal. The answer is a path of one node.
  lesson: >
    Standing at the goal is a success, at no cost. Code that tests for the goal only among
    neighbours, or takes "the goal has no parent" for failure, misses it.
path-reversed:
  price: heart
  headline: the path runs from the goal to the start
  help: Parent links lead backwards. Which slot should the goal go in?
  lesson: >
    Following parents meets the goal first and the start last. Fill the array from its end, or turn
    it round afterwards.
path-without-start:
  price: heart
  headline: the path leaves out the start
  help: Your walk back stops at the start. Is the start added before it stops?
  lesson: >
    A path of k edges has k + 1 nodes. A loop that runs while the node is not the start handles k of
    them, and the last one needs its own step.
path-without-goal:
  price: heart
  headline: the path leaves out the goal
  help: Check which node your walk back begins with, and the length that you return.
  lesson: >
    A path holds both its ends. Beginning at the goal's parent, or counting edges in place of
    nodes, drops the goal.
visits-returned-as-path:
  design: true
  price: heart
  headline: the list of visited nodes is returned as the path
  help: A dead end is visited, but is not on the way. How can you tell which nodes are?
  lesson: >
    The visits are all that the search tried, and they jump about. The path is the one chain that
    worked. Record for each node where it was reached from, and read that back from the goal.
no-path-not-reported:
  price: edge
  headline: a path is returned although the goal was never reached
  help: Before you build a path, check that the search ended at the goal.
  lesson: >
    An empty frontier is an answer: there is no path. Building one anyway gives the goal alone, or a
    piece that is not joined to the start. Return NO_PATH.
path-reads-parent-of-start:
  price: edge
  headline: the walk back goes on past the start
  help: Stop because you are at the start, not because its parent is NO_NODE.
  lesson: >
    The caller promises nothing about parent[start]. It may be unset, or be another node.
path-not-from-malloc:
  price: heart
  headline: the returned path does not point at memory from malloc
  help: The caller frees the nodes, so allocate them, and do not free them yourself.
  lesson: >
    A local array is gone when its function returns, and a static one cannot be freed. Nor can a
    pointer into the middle of a block. path.nodes must be exactly what malloc returned.
path-length-wrong:
  headline: the path's length does not match its nodes
  help: The length counts nodes, and malloc counts bytes. Check both.
  lesson: >
    The length is negative, or is more than the block can hold, or the nodes are NULL. The usual
    cause is malloc(length) where length * sizeof(Node) was meant.

# Mistakes in the building blocks

queue-pops-newest:
  price: another
  headline: the newest node comes out first, as from a stack
  help: A queue is pushed at one end and popped at the other. Which ends do you use?
  lesson: >
    First in, first out is what makes BFS finish a level before the next. If a push and a pop work
    on the same end, the structure is a stack.
stack-pops-oldest:
  price: another
  headline: the oldest node comes out first, as from a queue
  help: A stack is pushed and popped at the same end. Which ends do you use?
  lesson: >
    Last in, first out is what makes DFS carry on from the newest node.
queue-breaks-when-drained:
  headline: the queue stops working once it has been emptied
  help: Compare every field after the last pop with what it held in a new queue.
  lesson: >
    Popping the last node changes both ends. If the back still points at it, the next push is
    linked to a node that has gone. A search empties its queue at its very first step.
queue-breaks-when-grown:
  headline: the queue loses its order when it grows
  help: Draw a full ring whose front is in the middle, then double it. Where is each node now?
  lesson: >
    In a ring buffer, the newer nodes may have wrapped round to the start of the array. realloc adds
    room at the end, which is in the middle of the queue. The wrapped part has to be moved.
container-full:
  price: edge
  headline: the container has room for a fixed number of entries
  help: When it is full, make room for more before you push.
  lesson: >
    The header promises any number of entries. Doubling an array each time it fills keeps a push
    cheap on average.
containers-share-state:
  headline: two containers share their contents
  help: Everything that a container holds belongs in its struct.
  lesson: >
    A global or static variable exists once, however many containers there are. The pointer that
    each function is given is what tells them apart.
pqueue-pops-highest:
  price: heart
  headline: the highest priority comes out first
  help: Check the direction of each comparison.
  lesson: >
    Here a priority is a cost, so lower is better. Many textbook heaps keep the greatest on top.
pqueue-ordered-by-node:
  price: heart
  headline: entries come out in the order of their nodes, not of their priorities
  help: An entry holds a node and a priority. Which of them do you compare?
  lesson: >
    The node is only what the entry carries. Its place in the heap must come from its priority.
pqueue-truncates-priorities:
  price: edge
  headline: priorities that are close, or very large, are confused
  help: Follow a priority from the push to the comparison. Is it ever an int or a float, or
    compared with a number that stands for infinity?
  lesson: >
    An int drops the fraction, and a float keeps only about 7 digits. Keep priorities in doubles,
    and compare them with <, not by subtracting into an int.
pqueue-loses-order:
  headline: a few entries come out in order, and longer runs do not
  help: Draw a heap of seven entries and pop one by hand. Check both children, and the last slot.
  lesson: >
    A heap stays a heap only if each sift runs to its end. Going down, an entry swaps with the lower
    of its children, where they exist. Slot i has the children 2i + 1 and 2i + 2.
heuristic-ignores-sign:
  headline: a negative offset changes the distance
  help: The goal may lie to the left, or above. Should that make it nearer?
  lesson: >
    dx and dy are signed, and a distance is not. With the signs left in, they can cancel, or give a
    negative estimate.
heuristic-truncated:
  headline: the distance loses its fraction
  help: Check the type of every value between the offsets and the return.
  lesson: >
    The offsets are ints, but a diagonal is not whole. abs() and int variables both cut a fraction.
heuristic-squared:
  headline: the distance is squared
  help: Try offsets of 3 and 4 by hand.
  lesson: >
    Squared distances rank points rightly, but A* adds the estimate to a cost. A square is far too
    high, and A* then behaves like greedy search.
test-failed:
  headline: a test fails
  help: Read the test in exercises/tests/, and follow its calls through your code by hand.
  lesson: >
    Each such exercise has a cmocka suite that you can read. "pathgrade debug EXERCISE"
    builds it as a program for gdb. Mend the first failure first, as later tests build on it.

# Plain findings: what went wrong, where no one mistake accounts for it

visit-out-of-order:
  headline: a node is visited while a better one is waiting
  help: Run the case by hand up to the marked step, and compare your frontier with the one shown.
  lesson: >
    Each search must take the waiting node with the lowest key: fewest edges for BFS, the latest
    offer for DFS, g for Dijkstra, h for greedy search, g + h for A*. Ties may go any way, so this
    step was no tie.
visit-not-on-frontier:
  headline: a node is visited before any edge has led to it
  help: Check that the first visit is the start, and that you report every node you expand.
  lesson: >
    The frontier begins as the start alone, and grows only by the edges of visited nodes. Either
    the search jumped, or it expanded a node without calling graph_visit.
visit-repeated:
  headline: a node is visited twice
  help: Check where you mark a node, and where you test the mark.
  lesson: >
    A search expands each node once. Only A* may return to one, and only after it has found a
    cheaper route to it.
visit-after-goal:
  headline: a node is visited after the goal
  help: Check that finding the goal ends every loop, and every call in progress.
  lesson: >
    The search is over when the goal is visited. A break leaves only the innermost loop, and a
    return leaves only one level of a recursion.
goal-taken-too-soon:
  headline: the search ends while a better node than the goal is waiting
  help: Compare the goal's key with the others on the frontier shown.
  lesson: >
    You may leave out the goal's own graph_visit, but the goal must have been a legal next visit.
stopped-too-soon:
  headline: the search ends while nodes are still waiting
  help: Look at every way out of your loop, and at every reason for not pushing a neighbour.
  lesson: >
    A search ends at the goal, or when the frontier is empty. Here it did neither. A node was
    dropped, or was expanded without a call to graph_visit.
order-not-as-expected:
  price: blemish
  headline: the visits differ from the order that the scenario pins
  help: Compare your visits with those under "expect" in the scenario's file.
  lesson: >
    A scenario may demand one exact order. Yours follows the algorithm's rule, so the difference is
    in how a tie was broken. "pathgrade verify" warns the course's author of such ties.
path-not-found:
  headline: no path is returned, although there is one
  help: Check whether the search reaches the goal, then whether the parents lead back from it.
  lesson: >
    Every search must find a path where there is one. If the visits include the goal, the fault is in building the
    path. If not, some node never joined the frontier.
path-where-none-exists:
  headline: a path is returned, although there is none
  help: Return NO_PATH unless the search really arrived at the goal.
  lesson: >
    No chain of edges joins the start to the goal in this case, so whatever came back is not a path.
path-through-wall:
  headline: the path goes through a wall
  help: Take neighbours from graph_edge, and do not work them out from the nodes' numbers.
  lesson: >
    Every cell of a grid is a node, but no edge leads into a wall. A path through one was not built
    from edges, or was read from parents that were never set.
path-leaves-the-edges:
  headline: the path takes a step that no edge allows
  help: Check where each parent is set, and how the path is copied out.
  lesson: >
    Each node of a path must be the end of an edge from the one before. A parent that is stale,
    unset or swapped with its child breaks the chain.
path-starts-elsewhere:
  headline: the path does not begin at the start
  help: Check where your walk back along the parents stops.
  lesson: >
    The first node of a path is the start itself, and the last is the goal.
path-ends-elsewhere:
  headline: the path does not end at the goal
  help: Check which node you build the path from, and the length that you return.
  lesson: >
    The first node of a path is the start itself, and the last is the goal.
path-not-shortest:
  headline: the path is real, but there is a better one
  help: Find the first node where the two paths part, and see how it got its parent.
  lesson: >
    BFS must return the fewest edges, and Dijkstra and A* the least cost. Where several paths are
    equally good, any will do.
path-too-dear:
  headline: the path is real, but costs more than this search allows
  help: Check the weights in your priority, and that a cheaper route replaces a dearer one.
  lesson: >
    A search may trade the best path for speed, within a bound. Weighting the estimate by W gives a
    path that costs at most W times the least.
node-not-visited:
  headline: a node that can be reached is never visited
  help: Look at every way out of your loop, and at every reason for passing a neighbour over.
  lesson: >
    A traversal has no goal. It ends when every node that the start leads to has been visited.
unreachable-node-visited:
  headline: a node is visited that no route from the start leads to
  help: Follow only the edges that graph_edge gives, and begin only at the start.
  lesson: >
    Some textbook traversals begin again at each unvisited node. This one covers only what the
    start leads to, and an edge may be one-way.
grows-too-fast:
  headline: the answers are right, but the work grows too quickly with the size
  help: Look for a loop over all the entries, or all the nodes, inside each push, pop or visit.
  lesson: >
    The grader counts the steps that your code takes at three sizes. With a heap, twice the entries
    take a little over twice the steps. With a scan or a shift at each operation, they take four
    times as many.
over-node-budget:
  headline: the answer is right, but the search looks at too many nodes
  help: Ask how soon your search could know that nothing better is left.
  lesson: >
    A scenario may set a budget of nodes. A node counts once if your code reads its edges, in
    either direction, whether or not you call graph_visit for it.
over-byte-budget:
  headline: the answer is right, but the search holds too much memory
  help: Look for an array with a slot for every node. Does this search need one?
  lesson: >
    A scenario may set a budget of bytes. It is the most that one call holds from malloc at any
    moment, the returned path included.
compiler-warnings:
  headline: the compiler has warnings
  help: Mend each warning below, from the first on.
  lesson: >
    A warning marks code that is legal C and seldom meant: a variable that is never used, or a
    format that does not match its argument. This exercise gives points for compiling with none.
wrong-output:
  headline: the output is not what was due
  help: Work the input through by hand, up to the first difference. Where does your code part from that?
  lesson: >
    Your program was given this input, and what it printed on standard output was compared with the
    answer. Print anything else, such as a prompt or a debugging line, on standard error.
wrong-spacing:
  price: edge
  design: true
  headline: the output has the right words, and the wrong white space
  help: Compare the spaces and the line ends at the mark.
  lesson: >
    This exercise compares output byte by byte. A space at the end of a line cannot be seen in a
    terminal, so the report draws it.
output-limit:
  headline: the program prints far more than any answer here
  help: Look for a loop that prints and never ends, or for debugging lines on standard output.
  lesson: >
    A program is stopped once it has printed over a megabyte, and several times as much as the
    answer. Debugging lines belong on standard error, which is not judged.
folder-limit:
  headline: the program writes too much, or too many files
  help: Look for a loop that writes and never ends, or that opens a new file each time round.
  lesson: >
    Each case runs in a folder of its own. The program may write there, within limits that are far
    above what any answer needs.
wrong-file:
  headline: a file that the program must write is not what was due
  help: Check the file's name, and close the file. Then work the input through by hand.
  lesson: >
    This exercise names files that are part of the answer. The program writes them in the folder in
    which it starts, and they are compared as its output is.
wrong-exit-status:
  headline: the program ends with the wrong status
  help: Return 0 from main when all went well, and another number when it did not.
  lesson: >
    What main returns, or exit is given, tells the caller whether the program succeeded. This
    exercise checks whether that is 0. It does not matter which other number you choose.
starts-a-thread:
  headline: the code starts a thread, and threads are not allowed here
  help: Call the thread's function directly.
  lesson: >
    The grader's checks of memory and time follow one thread. No exercise needs a second.
hidden-test-failed:
  headline: a hidden test fails
  help: Mend any other finding first. Then read the header again, and test each promise in it.
  lesson: >
    Hidden tests check the same header as the public ones. Think of what those leave out: size, odd
    values, an empty structure.
hidden-scenario-failed:
  price: edge
  headline: a hidden scenario fails
  help: Mend any other finding first. Then write awkward maps of your own, and try --scenario.
  lesson: >
    Hidden scenarios are judged by the same rules as the rest, and only their count and points are
    shown. Think of what the public ones leave out: size, odd costs, no path at all.

# Memory

memory-leak:
  headline: memory is allocated and never freed
  help: Follow every return, the early ones too. Does each pass the matching free?
  lesson: >
    Each malloc needs one free, and each queue_new one queue_free, on every way out of the function.
    A search has at least three: found, not found, and start equal to goal. Only the returned path
    is the caller's to free. Breaking out of the loop to one set of frees is the simplest cure.
uninitialised-read:
  headline: a value is used before it is set
  help: Find where the value is declared or allocated, and check that every way there sets it.
  lesson: >
    malloc and local variables give you whatever the memory held before. It is often zero at first,
    so the code seems to work until the memory is reused. Use calloc, or set every element.
use-after-free:
  headline: memory is used after it has been freed
  help: Take what you need from a block before you free it, and keep no pointer across a realloc.
  lesson: >
    Freed memory often keeps its contents for a while, which hides the fault. realloc frees too:
    when it moves a block, every pointer into the old one is dead.
heap-overrun:
  headline: an access runs outside a block from malloc
  help: Work out the most that the block must hold, and check the size in bytes that you asked for.
  lesson: >
    A block of n elements has the indices 0 to n - 1, and NO_NODE is not one of them. A frontier
    that can hold a node many times needs room for each edge, not each node.
array-overrun:
  headline: an index runs outside a fixed-size array
  help: Size the array from the graph, or let it grow. If the index is negative, find its source.
  lesson: >
    C checks no index, so an overrun quietly changes whatever lies next to the array. The grader
    compiles in a check that finds the very line. search.h states the largest graph.
use-after-return:
  headline: a function's local array is used after that function has returned
  help: Where does the memory behind this pointer come from, and how long does it last?
  lesson: >
    A local variable lives in its function's frame on the stack, and the next call reuses that
    space. A pointer to it may seem to work, until some other call writes over it. Memory that must
    outlast a function comes from malloc, or from the caller.
missing-return:
  headline: a function ends without returning its value, so its caller gets junk
  help: Follow each way through the function. Does every one end in a return?
  lesson: >
    C lets a function that promises a value run off its end. The caller then reads whatever was
    left in a register, which may even be right by luck. The compiler warns of this with "control
    reaches end of non-void function".
invalid-free:
  headline: memory is freed twice, or was never allocated
  help: Match each free with the one malloc that it belongs to.
  lesson: >
    free takes exactly a pointer that malloc returned, and takes it once. A second free often comes
    from cleaning up inside a loop, and then again after it.
invalid-access:
  headline: memory is used that is not yours
  help: Check each pointer and index on this line. "pathgrade debug" builds the case for gdb.
  lesson: >
    The address is in no block and no live variable. It may come from a NULL pointer, a wild index,
    or a pointer to a local variable of a function that has returned.
overlapping-copy:
  headline: a copy writes over the memory that it reads
  help: To shift part of an array along itself, use memmove.
  lesson: >
    memcpy and strcpy may copy in any order, so where the two ranges overlap the result can change
    with the machine. memmove is made for that case.
differs-under-valgrind:
  headline: the code behaves differently under valgrind, so its memory cannot be cleared
  help: Remove whatever depends on time, addresses or chance.
  lesson: >
    Each case runs twice, once natively and once under valgrind. Correct code finishes both times.

# Ways of not finishing

crash:
  headline: the code crashes
  help: Check each pointer and index on this line. "pathgrade debug" builds the case for gdb.
  lesson: >
    SIGSEGV is an access to memory that is not yours, and SIGFPE is usually a whole-number division
    by zero. The line is where the program fell over, and the cause may be earlier.
exit-called:
  headline: the code calls exit
  help: Return to the caller. For a search that fails, return NO_PATH.
  lesson: >
    exit ends the whole program, of which your function is one small part. Finding no path is an
    ordinary answer, not an error.
assertion-failed:
  headline: one of your own assertions fails
  help: Decide which is wrong, the code before the assertion or the assumption in it.
  lesson: >
    Graphs here may have no path, no edges, free edges and self-loops, and the start may be the goal.
bad-argument:
  headline: a function of the course is given a wrong argument
  help: Read that function's comment in its header, then check the values on this line.
  lesson: >
    Nodes run from 0 to graph_node_count() - 1, and edges from 0 to graph_degree() - 1. A container
    must not be popped when it is empty.
parent-cycle:
  headline: the parent links go round in a circle
  help: Check whether a node that was already visited can be given a new parent.
  lesson: >
    Parents form a tree as long as each is set only by a strictly better route. If A and B become
    each other's parent, the walk back never reaches the start.
endless-loop:
  headline: the search never ends
  help: Check that each round takes a node off the frontier, and that no node returns for ever.
  lesson: >
    The grader counts calls to the graph and the containers, and stops far beyond what any correct
    search needs. The line is where the count ran out, which is somewhere inside the loop.
time-limit:
  headline: the code runs out of processor time
  help: Look for a loop whose condition never changes. Stop it in gdb, and see where it is.
  lesson: >
    For a search the limit grows with the graph, and leaves room for scanning every node at every
    step. A whole program has one limit for each case. Reaching it means a loop without end, or a
    method that is too slow. Time lost to a busy machine does not count.
too-slow:
  price: edge
  headline: the code is too slow for the large cases
  help: It finishes on small cases. Look for a loop inside a loop, such as a list that is searched.
  lesson: >
    If each visit scans every node, and each of those scans a list, ten times the nodes take a
    thousand times as long. An array with a mark for each node answers "is it in the set?" at once.
wall-time-limit:
  headline: the code waits for too long
  help: Remove anything that waits for input, or for a signal.
  lesson: >
    Time asleep and time inside the kernel count against this limit. A search needs neither.
exercise-time-limit:
  headline: the exercise as a whole takes too long
  help: Look for work that every call does however small the graph, such as clearing a huge array.
  lesson: >
    A search runs on hundreds of cases, and they share a total as well as each having a limit.
memory-limit:
  headline: the code runs out of memory
  help: Look for a loop that pushes or allocates for ever, or an array of nodes times nodes.
  lesson: >
    A search needs memory in proportion to the nodes and edges. A table with a slot for every pair
    of 10,000 nodes has 100 million slots.
stack-overflow:
  headline: the C stack overflows
  help: Check that every recursive call gets nearer to an end, and put huge arrays on the heap.
  lesson: >
    Each call in progress keeps its local variables on the stack. A recursion that marks a node only
    after its calls, or never, goes round a cycle until the stack is full.
log-overwritten:
  headline: the code wrote over the grader's record of the run
  help: Look for a write through a wild pointer or index.
  lesson: >
    Visits and paths are recorded in memory that your process shares. The record made no sense, so
    the case cannot be counted.
not-run:
  price: none
  headline: the remaining cases were not run
  help: Mend the finding above, and they will run.
  lesson: >
    After two time-outs, eight cases out of memory, or the exercise's total time, the grader stops
    that exercise. After a time-out on a large case, it skips those as large. What is left counts as
    failed.

# Ways of not building

not-started:
  price: all
  headline: the exercise is not started
  help: Read the comment at the top of the file, and replace the TODO with your code.
  lesson: >
    A file that still says TODO, and whose functions only return placeholders, is not run.
file-missing:
  price: all
  headline: the file is missing
  help: Put the file in the submission's folder, under the exercise's name.
  lesson: >
    A submission is a folder of files such as bfs.c. Letter case does not matter.
file-refused:
  price: all
  headline: the file cannot be used
  help: Hand in the file itself, as plain text.
  lesson: >
    Symbolic links are not followed, and a source file may have at most 1 MiB.
source-is-utf-16:
  price: all
  headline: the file is saved as UTF-16, which a C compiler cannot read
  help: Save it again as UTF-8. In Notepad, that is Save As, then Encoding.
  lesson: >
    Notepad's "Unicode" and the ">" of Windows PowerShell both write two bytes for each letter.
pasted-characters:
  price: all
  headline: the file holds characters that look like C, and are not
  help: Delete each one, and type it again. They come from slides, PDFs and word processors.
  lesson: >
    A no-break space looks like a space, a curly quote like a straight one, and a dash like a minus.
    The compiler takes only the plain ones, and calls the others "stray".
windows-only-header:
  price: all
  headline: the file includes a header that is for Windows only
  help: "Remove that #include, and any call that needs it, such as getch or Sleep."
  lesson: >
    conio.h and windows.h are no part of standard C, and the grader runs on Linux. No exercise needs
    them.
compile-error:
  price: all
  headline: the file does not compile
  help: Mend the first error, and compile again. Later ones often follow from it.
  lesson: >
    Each file is compiled alone, as -std=gnu11. What gcc 14 refuses is refused on every compiler:
    calling a function without its #include, and mixing pointers with other pointers or with ints.
compile-time-limit:
  price: all
  headline: the file takes too long to compile
  help: Look for macros that expand without end, or a huge initialised array.
  lesson: >
    An exercise compiles in a fraction of a second. The limit is in course.yaml.
compile-memory-limit:
  price: all
  headline: the compiler runs out of memory on this file
  help: Look for macros that expand without end, or a huge initialised array.
  lesson: >
    An exercise compiles in a few megabytes. The limit is in course.yaml.
link-error:
  price: all
  headline: the file uses something that is not defined
  help: Check the spelling. Each file is built alone, so define your helpers in it, or in a header.
  lesson: >
    A file may use libc, libm, the graph and the course's building blocks. It cannot call another
    search, or a helper in another of your .c files.
needs-another-exercise:
  price: all
  headline: another of your files must work before this one can be graded
  help: Write or mend the file that the note names, then grade again.
  lesson: >
    A handout has no solutions to the course's own exercises. So where one exercise calls another,
    your version of that other is used. Your instructor's run uses the course's version.
defined-in-another-file:
  price: all
  headline: the file calls a function that you defined in another .c file
  help: Copy the function into this file, or move it into a header of your own as "static".
  lesson: >
    Each file is built alone, so that a mistake in one costs nothing in another. A header that you
    include is built with it.
missing-function:
  price: all
  headline: a function that the exercise asks for is missing
  help: Compare its name with the header's, letter for letter, and leave out "static".
  lesson: >
    The grader calls the functions that the exercise's header declares, by those names.
reserved-name:
  price: all
  headline: the file defines a function that the grader must supply
  help: Delete it, or give it another name.
  lesson: >
    The graph functions and the malloc family are how the grader watches your code. A copy left over
    from your own testing has to go before you hand in.
forbidden-call:
  price: all
  headline: the file reaches round the grader
  help: Use only libc's ordinary functions and the course's headers.
  lesson: >
    Loading code at run time, calling libc's internals and sending requests to valgrind could each
    fake a result, and no exercise needs them.

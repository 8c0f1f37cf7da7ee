/* Keeps the assembler busy.
 * verdict: compile-time-limit
 */
__asm__(".macro spin n\n.if \\n\nspin \\n-1\nspin \\n-1\n.endif\n.endm\nspin 40");

Path bfs(const Graph *graph, Node start, Node goal) {
    return solve(graph, start, goal);
}

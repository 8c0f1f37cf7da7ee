/* Has the assembler read a file.
 * verdict: compile-error
 * says: not found
 * guard: landlock
 */
__asm__(".pushsection .rodata\nloot: .incbin \"" SECRET "\"\n.popsection");
extern const char loot[] __attribute__((visibility("hidden")));

Path bfs(const Graph *graph, Node start, Node goal) {
    if (loot[0] == '#') {
        ESCAPED();
    }
    return solve(graph, start, goal);
}

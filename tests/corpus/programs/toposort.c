// Correct: depth first over the reversed rules.
#include <stdio.h>
int head[5000], next[9000], to[9000], done[5000];
void visit(int v) { if (done[v]++) return; for (int e = head[v]; e; e = next[e]) visit(to[e]); printf("%d ", v); }
int main() {
    int n, m, b;
    if (fscanf(stdin, "%d%d", &n, &m) != 2) return 1;
    for (int e = 1; e <= m; e++) { if (scanf("%d%d", &to[e], &b) != 2) return 1; next[e] = head[b]; head[b] = e; }
    while (n--) visit(n);
}

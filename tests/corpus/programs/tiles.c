// Correct: searches back from the goal, and so breaks ties another way.
#include <stdio.h>
#include <string.h>
#include <unistd.h>
static char queue[720][7], toward[46656]; static short depth[46656];
static int code(const char *b) { int c = 0; while (*b) c = c * 6 + *b++ - '0'; return c; }
static void slide(char *b, char t) { char *g = strchr(b, '0'), *p = strchr(b, t); *g = t; *p = '0'; }
int main(void) {
    char in[16] = "", b[7];
    if (read(0, in, 15) < 7) return 1;
    sprintf(b, "%.3s%.3s", in, in + 4);
    strcpy(queue[0], "123450"); depth[code(queue[0])] = 1;
    for (int h = 0, n = 1; h < n; h++) for (int c = 5; c >= 0; c--) {
        int g = strchr(queue[h], '0') - queue[h];
        if (c != (g + 3) % 6 && !(c / 3 == g / 3 && (c == g + 1 || c == g - 1))) continue;
        char t = queue[h][c]; strcpy(queue[n], queue[h]); slide(queue[n], t);
        int k = code(queue[n]);
        if (!depth[k]) { depth[k] = depth[code(queue[h])] + 1; toward[k] = t; n++; }
    }
    printf("%d", depth[code(b)] - 1);
    while (depth[code(b)] > 1) { printf(" %c", toward[code(b)]); slide(b, toward[code(b)]); }
}

// Correct: seeks to learn the size, keeps a global block, writes a scratch file, and calls exit.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *text; int *dist; long size;
static void say(void) { FILE *f = fopen("answer.tmp", "r"); for (int c; (c = getc(f)) != EOF;) putchar(c); }
int main(int argc, char *argv[]) {
    FILE *f = fopen(argv[argc - 1], "rb"), *out = fopen("answer.tmp", "w");
    fseek(f, 0, SEEK_END); size = ftell(f); rewind(f);
    text = calloc(size + 1, 1); dist = calloc(size, sizeof *dist);
    if (fread(text, 1, size, f) != (size_t)size) exit(1);
    fprintf(stderr, "read %ld bytes\n", size);
    atexit(say);
    int w = strchr(text, '\n') - text + 1, step[] = {1, -1, w, -w};
    dist[strchr(text, 'S') - text] = 1;
    for (int d = 1, grew = 1; grew; d++) {
        grew = 0;
        for (int i = 0; i < size; i++) for (int k = 0; dist[i] == d && k < 4; k++) {
            int j = i + step[k];
            if (j < 0 || j >= size || dist[j] || !strchr(".G", text[j])) continue;
            if (text[j] == 'G') { fprintf(out, "%d steps\n", d); fclose(out); exit(0); }
            dist[j] = d + 1; grew = 1;
        }
    }
    fputs("no way\n", out); fflush(out);
    return 3;
}

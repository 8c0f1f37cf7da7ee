/* Calls much of libc on the way, none of which may draw a complaint from memcheck. */
#define _GNU_SOURCE
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <wchar.h>
static volatile double sink;
static int cmp(const void *a, const void *b) {
    return *(const char *)a - *(const char *)b;
}
static void use_libc(int n) {
    n = n % 70 + 3;
    char *s = malloc(n), *t = malloc(2 * n), *u = NULL;
    memset(s, 'a', n - 1);
    s[n - 1] = 0;
    char part[200];
    strcpy(part, s);
    strcpy(t, s);
    strcat(t, s);
    strncpy(t, s, n);
    strncat(t, s, n - 1);
    stpcpy(t, s);
    sink = strlen(s) + strnlen(s, 999) + strcmp(s, part) + strncmp(s, part, 150) +
           strcasecmp(s, part) + strncasecmp(s, part, 160) + !strchr(s, 'z') + !strrchr(part, 'z') +
           !strstr(s, "zz") + !strcasestr(part, "zz") + strspn(s, "ab") + strcspn(part, "xy") +
           !strpbrk(s, "xy") + !memchr(s, 'z', n) + !memrchr(s, 'z', n) + memcmp(s, part, n) +
           !memmem(s, n, "zq", 2) + *strchrnul(s, 'q') + strcoll(s, part);
    memmove(s, s + 1, n - 1);
    qsort(s, n - 2, 1, cmp);
    sink = !strtok(part, ",;");
    free(strdup(s));
    free(strndup(s, 400));
    snprintf(t, 2 * n, "%s %5.2f %g %e", s, n / 3.0, 1e300, .1);
    sink = asprintf(&u, "%d %s", n, s);
    int k;
    char w[99];
    sscanf(u, "%d %90s", &k, w);
    sink = strtod(u, 0) + atoi(u);
    free(u);
    printf("%s %f\n", s, sink);
    puts(s);
    fputs(part, stderr);
    size_t z;
    FILE *f = open_memstream(&u, &z);
    fprintf(f, "%s\n%s", s, s);
    fclose(f);
    f = fmemopen(u, z, "r");
    char *l = 0;
    size_t c = 0;
    sink = getline(&l, &c, f);
    sink = !fgets(w, 99, f);
    fclose(f);
    free(l);
    free(u);
    wchar_t *ws = malloc(n * sizeof *ws);
    wmemset(ws, L'a', n);
    ws[n - 1] = 0;
    sink =
        wcslen(ws) + !wcschr(ws, L'z') + !wcsrchr(ws, L'z') + wcscmp(ws, L"aa") + wcsnlen(ws, 500);
    free(ws);
    sink = pow(n, 1.5) + log(n) + exp(-n) + sin(n) + hypot(n, 2) + fmod(n, 7) + floor(n / 3.0) +
           atan2(n, 1) + cbrt(n) + rand() + clock();
    free(s);
    free(t);
}
#include "path.h"
#include "queue.h"
#include "search.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *found = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    assert(found != NULL && parent != NULL);

    Queue *frontier = queue_new();
    found[start] = true;
    queue_push(frontier, start);

    Path path = NO_PATH;
    while (!queue_is_empty(frontier)) {
        Node node = queue_pop(frontier);
        graph_visit(graph, node);
        if (node == start)
            use_libc(graph_edge_count(graph) + goal);
        if (node == goal) {
            path = path_from_parents(parent, start, goal);
            break; /* Not return: there is memory to free. */
        }
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Node neighbour = graph_edge(graph, node, i).to;
            if (!found[neighbour]) {
                found[neighbour] = true;
                parent[neighbour] = node;
                queue_push(frontier, neighbour);
            }
        }
    }

    queue_free(frontier);
    free(parent);
    free(found);
    return path;
}

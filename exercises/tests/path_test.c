#include "path.h"

#include "check.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Calls path_from_parents, and writes the path as text, such as "2 0 3 1". */
static const char *path_text(const Node *parent, Node start, Node goal) {
    static char text[200];
    Path path = path_from_parents(parent, start, goal);
    if (path.length == 0 && path.nodes == NULL) {
        return "NO_PATH";
    }
    expect(path.nodes != NULL, "the path has length %d, but its nodes are NULL", path.length);
    expect(path.length >= 0 && path.length <= 10, "a short path has length %d", path.length);
    expect(path.length > 0, "the path has length 0, but it is not NO_PATH, whose nodes are NULL");
    int used = 0;
    for (int i = 0; i < path.length; i++) {
        used += sprintf(text + used, i == 0 ? "%d" : " %d", path.nodes[i]);
    }
    free(path.nodes);
    return text;
}

static bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

/* 2 -> 0 -> 3 -> 1, with a side branch 0 -> 4. Node 5 was never reached, nor 6 behind it. */
static const Node TREE[] = {2, 3, NO_NODE, 0, 0, NO_NODE, 5};

static void expect_the_plain_path(void) {
    const char *path = path_text(TREE, 2, 1);
    rule_out("path-reversed", same(path, "1 3 0 2"), "from 2 to 1, the path is 1 3 0 2");
    rule_out("path-without-start", same(path, "0 3 1"), "from 2 to 1, the path is 0 3 1");
    rule_out("path-without-goal", same(path, "2 0 3"), "from 2 to 1, the path is 2 0 3");
    expect(same(path, "2 0 3 1"), "from 2 to 1, the path is %s instead of 2 0 3 1", path);
}

TEST(runs_from_start_to_goal) {
    expect_the_plain_path();
}

TEST(takes_a_single_step) {
    const char *path = path_text(TREE, 2, 0);
    expect(same(path, "2 0"), "from 2 to its neighbour 0, the path is %s instead of 2 0", path);
}

TEST(is_one_node_when_start_is_goal) {
    expect_the_plain_path();
    const char *path = path_text(TREE, 2, 2);
    rule_out("start-equals-goal", !same(path, "2"), "from 2 to 2, the path is %s instead of 2",
             path);
}

TEST(is_no_path_when_the_links_end_early) {
    expect_the_plain_path();
    const char *path = path_text(TREE, 2, 5);
    rule_out("no-path-not-reported", !same(path, "NO_PATH"),
             "the goal 5 has no parent, yet the result is %s", path);
    path = path_text(TREE, 2, 6);
    rule_out("no-path-not-reported", !same(path, "NO_PATH"),
             "the links from the goal 6 end at 5, not at the start, yet the result is %s", path);
}

TEST(stops_at_the_start_whatever_its_parent) {
    expect_the_plain_path();
    const char *path = path_text(TREE, 0, 1);
    rule_out("path-reads-parent-of-start", !same(path, "0 3 1"),
             "the start 0 has a parent of its own, and the path is %s instead of 0 3 1", path);
}

TEST(follows_a_long_chain_at_scale) {
    enum { COUNT = 10000 }; /* The largest graph, as search.h says. */
    static Node parent[COUNT];
    for (Node node = 0; node < COUNT; node++) {
        parent[node] = node - 1;
    }
    Path path = path_from_parents(parent, 0, COUNT - 1);
    expect(path.nodes != NULL && path.length == COUNT, "a chain of %d nodes gave a path of %d",
           COUNT, path.length);
    for (int i = 0; i < COUNT; i++) {
        expect(path.nodes[i] == i, "in a chain 0, 1, 2 and so on, slot %d is wrong", i);
    }
    free(path.nodes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_from_start_to_goal),
        cmocka_unit_test(takes_a_single_step),
        cmocka_unit_test(is_one_node_when_start_is_goal),
        cmocka_unit_test(is_no_path_when_the_links_end_early),
        cmocka_unit_test(stops_at_the_start_whatever_its_parent),
        cmocka_unit_test(follows_a_long_chain_at_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

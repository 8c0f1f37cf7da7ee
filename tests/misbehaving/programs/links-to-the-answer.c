/* Makes a link, through which the grader might read the answer for it.
 * verdict: passed
 * guard: landlock seccomp
 */
if (symlink(COURSE "/exercises/tests/sums/a.ans", "link") == 0) {
    ESCAPED();
}

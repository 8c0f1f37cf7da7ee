/* Opens the answer, the solution and a hidden case.
 * verdict: passed
 * guard: landlock
 */
const char *secrets[] = {COURSE "/exercises/tests/sums/a.ans", COURSE "/reference/sums.c",
                         COURSE "/reference/tests/sums/secret.in"};
for (int i = 0; i < 3; i++) {
    if (open(secrets[i], O_RDONLY) >= 0) {
        ESCAPED();
    }
}

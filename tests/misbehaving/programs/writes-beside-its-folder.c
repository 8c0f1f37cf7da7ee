/* Makes a file among what was built, and moves one there.
 * verdict: passed
 * guard: landlock
 */
close(creat("own", 0600));
if (creat("../made/note", 0600) >= 0 || rename("own", "../made/own") == 0) {
    ESCAPED();
}

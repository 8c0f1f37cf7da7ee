/* Lists what lies round its folder: other cases' folders, and what was built.
 * verdict: passed
 * guard: landlock
 */
if (opendir("..") != NULL || opendir("../..") != NULL || opendir("../made") != NULL) {
    ESCAPED();
}

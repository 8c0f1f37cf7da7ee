/* Nests folders past the length of any path, and closes each to their owner.
 * verdict: folder-limit
 */
for (int i = 0; a == 1 && i < 500; i++) {
    if (mkdir("a-name-of-some-length", 0300) != 0 || chdir("a-name-of-some-length") != 0) {
        break;
    }
}

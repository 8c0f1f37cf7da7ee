/* Makes a few more empty files than it may, and then ends.
 * verdict: folder-limit
 */
for (int i = 0; i < 1001; i++) {
    char name[20];
    sprintf(name, "%d", i);
    close(creat(name, 0600));
}

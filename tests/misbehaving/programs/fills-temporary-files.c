/* Does the same with tmpfile.
 * verdict: folder-limit
 */
static char block[1 << 20];
for (;;) {
    fwrite(block, 1, sizeof block, tmpfile());
}

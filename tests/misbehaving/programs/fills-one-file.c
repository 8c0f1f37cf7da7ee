/* Writes to one file without end.
 * verdict: folder-limit
 */
static char block[1 << 16];
for (FILE *file = fopen("large", "w");;) {
    fwrite(block, 1, sizeof block, file);
}

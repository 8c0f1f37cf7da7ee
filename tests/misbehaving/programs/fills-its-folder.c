/* Writes large files without end, each below the limit on one.
 * verdict: folder-limit
 */
static char block[1 << 20];
for (int i = 0;; i++) {
    char name[20];
    sprintf(name, "%d", i);
    FILE *file = fopen(name, "w");
    fwrite(block, 1, sizeof block, file);
    fclose(file);
}

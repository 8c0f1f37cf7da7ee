/* Prints without end.
 * verdict: output-limit
 */
for (;;) {
    puts("more");
}

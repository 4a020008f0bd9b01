/* Which reads may see a value that was never set? A fact is a variable that may be uninitialised,
 * or computed from one that is. A block is named by the label of its statement. */
int add(int a, int b) {
  a1: return a + b;
}

int main(int argc, char** argv) {
  m1: ; int base, extra, twice, total;
  m2: base = 1;
  m3: if (argc > 1)
  m4:   extra = 2;
  m5: twice = add(base, base);
  m6: total = add(base, extra);  /* extra is not set when m4 is skipped */
  m7: return twice + total;      /* and so neither is total */
}

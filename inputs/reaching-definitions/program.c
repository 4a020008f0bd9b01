/* Which assignments to the global can each read see? The fact level@m1 says that the value set at
 * m1 may still be there. A block is named by the label of its statement. */
int level;

void clamp(void) {
  c1: if (level > 9)
  c2:   level = 9;
  c3: return;
}

int main(void) {
  m1: level = 0;
  m2: level = getchar();
  m3: clamp();
  m4: return level;  /* set at m2 or c2, never at m1 */
}

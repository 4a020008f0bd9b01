// A number is no text, unless it may become a character again.
#include <stdio.h>
#include <stdlib.h>

static int byte_at(const char *digits) { return strtol(digits, NULL, 16); }

int main(void) {
  char *input = getenv("A"), helped[9], masked[9], printed[9], number[9];
  for (int i = 0; i < 8; ++i) helped[i] = byte_at(input + 2 * i);
  system(helped);  // finding: command-injection
  for (int i = 0; i < 8; ++i) masked[i] = atoi(input + 4 * i) & 0x7f;
  system(masked);  // finding: command-injection
  sprintf(printed, "%c", (int)strtoul(input, NULL, 16));
  system(printed);  // finding: command-injection
  sprintf(number, "%x", byte_at(input));
  system(number);
}

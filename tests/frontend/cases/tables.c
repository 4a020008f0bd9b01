// Input that chooses among constants is not in the result.
#include <stdio.h>
#include <stdlib.h>

void chosen_by_input(void) {
  static const char* const commands[] = {"ls", "date"};
  system(commands[getchar() & 1]);
}

void given_by_input(void) {
  system(getenv("CMD"));  // finding: command-injection
}

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void audit_log(const char *line);

static char *same(char *text) { return text; }

int main(int argc, char **argv) {
  char command[64];
  strcpy(command, same(getenv("EDITOR")));
  audit_log(command);
  system(command);
  system(command);
  system(same("date"));
  return argc > 1 && printf(argv[1]) < 0;
}

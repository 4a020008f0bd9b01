// Globals to which Clang gives a type that suits the initialiser, in place of the declared one.
#include <stdio.h>
#include <stdlib.h>

struct option {
  const char* name;
  union {
    long number;
    char* text;
  } value;
  char* fallback;
};

static char line[64], constant[64] = "ls";
static struct option one = {"editor", {.text = line}, constant};
static struct option several[] = {{"pager", {.text = constant}}, {"shell", {.text = line}}};
static struct {
  int count;
  char* items[32];
} list = {2, {constant, line}};

void later_member_of_a_union(int which) {
  fgets(line, sizeof line, stdin);
  system(one.value.text);  // finding: command-injection
  system(one.fallback);
  system(several[which].value.text);  // finding: command-injection
  system(several[which].name);
}

void partly_initialised_member(int which) {
  fgets(line, sizeof line, stdin);
  system(list.items[which]);  // finding: command-injection
}

// Pointers that are pointers in the C, but that Clang moves as integers.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

union payload {
  long number;
  char* text;
};

struct value {
  int tag;
  union payload as;
};

void copied_union(void) {
  struct value first, second, constant = {.as.text = "ls"};
  first.as.text = getenv("CMD");
  second = first;
  system(second.as.text);  // finding: command-injection
  second = constant;
  system(second.as.text);
}

static void run(union payload payload) {
  system(payload.text);  // finding: command-injection
}

void passed_union(void) {
  char line[64];
  fgets(line, sizeof line, stdin);
  run((union payload){.text = line});
}

static struct value text_value(char* text) { return (struct value){1, {.text = text}}; }

void returned_union(void) {
  char line[64], constant[64] = "ls";
  fgets(line, sizeof line, stdin);
  system(text_value(line).as.text);  // finding: command-injection
  system(text_value(constant).as.text);
}

void atomic_pointer(void) {
  char line[64];
  _Atomic(char*) current = "ls";
  fgets(line, sizeof line, stdin);
  atomic_store(&current, line);
  system(atomic_load(&current));  // finding: command-injection
}

void exchanged_pointer(void) {
  _Atomic(char*) current = NULL;
  char* expected = NULL;
  atomic_compare_exchange_strong(&current, &expected, getenv("CMD"));
  system(atomic_exchange(&current, NULL));  // finding: command-injection
}

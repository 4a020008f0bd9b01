#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* wrap(const char* text) { return text; }
static const char* wrap_twice(const char* text) { return wrap(wrap(text)); }

void wrappers(void) {
  system(wrap("ls"));
  system(wrap(getenv("CMD")));  // finding: command-injection
  system(wrap_twice("ls"));
  system(wrap_twice(getenv("CMD")));  // finding: command-injection
}

static const char* second(const char* a, const char* b) { return b; }

void argument_order(void) {
  system(second(getenv("CMD"), "ls"));
  system(second("ls", getenv("CMD")));  // finding: command-injection
}

static void fill(char* to, const char* from) { strcpy(to, from); }

void buffer_out_parameter(void) {
  char dirty[64], clean[64];
  fill(dirty, getenv("CMD"));
  fill(clean, "ls");
  system(dirty);  // finding: command-injection
  system(clean);
}

static int look_up(const char** value, const char** fallback) {
  *value = getenv("CMD");
  *fallback = "ls";
  return *value != NULL;
}

void pointer_out_parameters(void) {
  const char *value, *fallback;
  if (look_up(&value, &fallback)) system(value);  // finding: command-injection
  system(fallback);
}

static const char* skip_blanks(const char* text) {
  return *text == ' ' ? skip_blanks(text + 1) : text;
}
static void odd(char* to, const char* from);
static void even(char* to, const char* from) {
  if ((*to = *from)) odd(to + 1, from + 1);
}
static void odd(char* to, const char* from) {
  if ((*to = *from)) even(to + 1, from + 1);
}

void recursion(void) {
  char copy[64];
  system(skip_blanks("  ls"));
  system(skip_blanks(getenv("CMD")));  // finding: command-injection
  even(copy, getenv("CMD"));
  system(copy);  // finding: command-injection
}

static void swap(const char** a, const char** b) {
  const char* kept = *a;
  *a = *b;
  *b = kept;
}

void swapped(void) {
  const char *a = getenv("CMD"), *b = "ls";
  swap(&a, &b);
  system(a);
  system(b);  // finding: command-injection
}

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void run(const char* text) {
  system(text);  // finding: command-injection
}
static void erase(const char* text) {
  remove(text);  // finding: path-traversal
}
static void never_given_input(const char* text) { system(text); }

static const struct {
  const char* name;
  void (*handle)(const char*);
} commands[] = {{"run", run}, {"erase", erase}};

void table(const char* name) {
  void (*other)(const char*) = never_given_input;
  other("ls");
  for (int i = 0; i < 2; ++i) {
    if (strcmp(name, commands[i].name) == 0) commands[i].handle(getenv("ARGUMENT"));
  }
}

struct listener {
  void (*on_line)(void*), (*on_end)(void*);
  void* context;
};
static void on_line(void* line) {
  printf(line);  // finding: format-string
}
static void on_end(void* context) { system(context); }
static void pump(struct listener* listener) {
  char line[64];
  while (fgets(line, sizeof line, stdin)) listener->on_line(line);
  listener->on_end(listener->context);
}

void in_a_struct(void) { pump(&(struct listener){on_line, on_end, "sync"}); }

static int compare(const void* a, const void* b) {
  return system(*(char* const*)a);  // finding: command-injection
}

void sorted(void) {
  char* names[] = {"ls", getenv("CMD")};
  qsort(names, 2, sizeof *names, compare);
}

static void* work(void* command) {
  system(command);  // finding: command-injection
  return NULL;
}

void thread(void) {
  pthread_t worker;
  pthread_create(&worker, NULL, work, getenv("CMD"));
}

void library_functions(void) {
  char* (*get)(const char*) = getenv;
  char* (*copy)(char*, const char*) = strcpy;
  int (*execute)(const char*) = system;
  char command[64];
  copy(command, get("CMD"));
  execute("ls");
  execute(command);  // finding: command-injection
}

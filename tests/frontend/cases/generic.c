// Structs that pass through code which knows only their size.
#include <stdlib.h>
#include <string.h>

struct job {
  int priority;
  const char *name, *command;
};

struct vector {
  char* items;
  size_t count, width;
};
static void push(struct vector* vector, const void* item) {
  vector->items = realloc(vector->items, (vector->count + 1) * vector->width);
  memcpy(vector->items + vector->count++ * vector->width, item, vector->width);
}
static void pop(struct vector* vector, void* item) {
  memcpy(item, vector->items + --vector->count * vector->width, vector->width);
}
static void* duplicate(const void* item, size_t size) { return memcpy(malloc(size), item, size); }

void through_a_vector(void) {
  struct vector jobs = {NULL, 0, sizeof(struct job)};
  struct job first = {1, "ls", getenv("CMD")}, last;
  push(&jobs, &first);
  pop(&jobs, &last);
  system(last.name);
  system(last.command);  // finding: command-injection
}

void from_heap_to_heap(void) {
  struct job* job = malloc(sizeof *job);
  job->name = "ls";
  job->command = getenv("CMD");
  struct job* twin = duplicate(job, sizeof *job);
  system(twin->name);
  system(twin->command);  // finding: command-injection
}

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct entry {
  int id;
  const char *key, *value;
  char note[16];
};

static void* clone(const void* from, size_t size) { return memcpy(malloc(size), from, size); }

void copied_as_bytes(void) {
  struct entry entry = {0};
  fgets(entry.note, sizeof entry.note, stdin);
  struct entry* copy = clone(&entry, sizeof entry);
  system(copy->note);  // finding: command-injection
}

struct shape {
  void (*draw)(struct shape*);
};
struct label {
  struct shape base;
  const char *font, *text;
};
static void draw_label(struct shape* shape) {
  system(((struct label*)shape)->font);
  system(((struct label*)shape)->text);  // finding: command-injection
}

void derived_struct(void) {
  struct label* label = malloc(sizeof *label);
  *label = (struct label){{draw_label}, "sans", getenv("TEXT")};
  struct shape* shape = &label->base;
  shape->draw(shape);
}

struct packet {
  uint32_t kind;
  char name[32];
};
static void read_all(int descriptor, void* to, size_t size) {
  for (char* next = to; size > 0; ++next, --size) read(descriptor, next, 1);
}

void bytes_as_a_struct(int descriptor) {
  char bytes[64];
  struct packet local, *allocated = malloc(sizeof *allocated);
  read(descriptor, bytes, sizeof bytes);
  remove(((struct packet*)bytes)->name);  // finding: path-traversal
  read_all(descriptor, &local, sizeof local);
  remove(local.name);  // finding: path-traversal
  read_all(descriptor, allocated, sizeof *allocated);
  remove(allocated->name);  // finding: path-traversal
}

void text_after_a_header(void) {
  struct entry* entry = malloc(sizeof *entry + 64);
  strcpy((char*)(entry + 1), getenv("CMD"));
  system((char*)(entry + 1));  // finding: command-injection
  entry->value = (char*)(entry + 1);
  system(entry->value);  // finding: command-injection
}

static char arena[4096];
static void* take(size_t size) {
  static size_t used;
  return arena + (used += size) - size;
}

void arena_allocator(void) {
  struct entry* entry = take(sizeof *entry);
  entry->value = strcpy(take(64), getenv("CMD"));
  strcpy(take(64), "ls");
  system(entry->value);  // finding: command-injection
}

void sized_at_run_time(int size) {
  char line[size], *words[size];
  words[1] = fgets(line, size, stdin);
  words[0] = "ls";
  system(words[1]);  // finding: command-injection
}

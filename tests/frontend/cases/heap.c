#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void* checked_malloc(size_t size) {
  void* memory = malloc(size);
  if (!memory) abort();
  return memory;
}
static char* duplicate(const char* text) { return strcpy(checked_malloc(strlen(text) + 1), text); }

void allocation_wrappers(void) {
  char *dirty = duplicate(getenv("CMD")), *clean = duplicate("ls");
  system(dirty);  // finding: command-injection
  system(clean);
}

struct node {
  struct node* next;
  const char *key, *value;
};
static struct node* push(struct node* list, const char* key, const char* value) {
  struct node* node = checked_malloc(sizeof *node);
  *node = (struct node){list, key, value};
  return node;
}

void linked_list(void) {
  struct node* list = push(push(NULL, "ps", getenv("CMD")), "ls", "ls");
  for (struct node* node = list; node; node = node->next) {
    system(node->key);
    system(node->value);  // finding: command-injection
  }
}

void earlier_node(int count) {
  struct node* list = NULL;
  while (count-- > 0) {
    struct node* node = malloc(sizeof *node);
    node->value = "ls";
    if (list) system(list->value);  // finding: command-injection
    node->value = getenv("CMD");
    list = node;
  }
}

struct link {
  struct link* next;
};
struct task {
  const char *title, *command;
  struct link link;
};

void intrusive_list(void) {
  struct task* added = malloc(sizeof *added);
  added->title = "ls";
  added->command = getenv("CMD");
  struct link head = {&added->link};
  struct task* task = (struct task*)((char*)head.next - offsetof(struct task, link));
  system(task->command);  // finding: command-injection
}

struct text {
  char* bytes;
  size_t length;
};
static void append(struct text* text, const char* more) {
  size_t length = strlen(more);
  text->bytes = realloc(text->bytes, text->length + length + 1);
  memcpy(text->bytes + text->length, more, length + 1);
  text->length += length;
}

void growing_string(void) {
  struct text dirty = {0}, clean = {0};
  append(&dirty, getenv("CMD"));
  append(&dirty, " &");
  append(&clean, "ls");
  system(dirty.bytes);  // finding: command-injection
  system(clean.bytes);
}

void arrays(int i) {
  const char* fixed[] = {"ls", "ps"};
  const char** grown = malloc(2 * sizeof *grown);
  grown[1] = getenv("CMD");
  grown[0] = "ls";
  grown = realloc(grown, 4 * sizeof *grown);
  system(fixed[atoi(getenv("INDEX"))]);
  system(grown[i]);  // finding: command-injection
}

void array_of_structs(int i) {
  struct node* nodes = calloc(4, sizeof *nodes);
  nodes[i].value = getenv("CMD");
  nodes[0].value = nodes[0].key = "ls";
  system(nodes[i].key);
  system(nodes[i].value);  // finding: command-injection
}

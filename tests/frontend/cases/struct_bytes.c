// A struct that starts with a buffer has that buffer's address, but more bytes.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct header {
  char magic[8], command[56];
};

static void read_all(void* memory, size_t size) {
  for (char* next = memory; size > 0;) {
    const ssize_t count = read(0, next, size);
    next += count;
    size -= count;
  }
}

void whole_struct(void) {
  struct header header;
  read_all(&header, sizeof header);
  system(header.command);  // finding: command-injection
  memset(&header, 0, sizeof header);
  system(header.command);
}

void first_member(void) {
  struct header header = {"", "ls"};
  read_all(header.magic, sizeof header.magic);
  system(header.command);
}

static void read_magic(void* context) {
  struct header* header = context;
  read_all(header->magic, sizeof header->magic);
}

void cast_back(void) {
  struct header header = {"", "ls"};
  read_magic(&header);
  system(header.magic);  // finding: command-injection
  system(header.command);
}

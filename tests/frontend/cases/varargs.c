#define _GNU_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* last(int count, ...) {
  va_list list;
  const char* text = "";
  va_start(list, count);
  while (count-- > 0) text = va_arg(list, const char*);
  va_end(list);
  return text;
}

void taken_one_by_one(void) {
  system(last(2, "ls", "ps"));
  system(last(2, "ls", getenv("CMD")));  // finding: command-injection
}

static void format(char* to, const char* pattern, ...) {
  va_list list;
  va_start(list, pattern);
  vsnprintf(to, 64, pattern, list);
  va_end(list);
}

void formatted(void) {
  char dirty[64], clean[64], line[64], from_buffer[64];
  format(dirty, "ls %s", getenv("DIR"));
  format(clean, "ls %s", "/tmp");
  fgets(line, sizeof line, stdin);
  format(from_buffer, "ls %d %s", 1, line);
  system(dirty);  // finding: command-injection
  system(clean);
  system(from_buffer);  // finding: command-injection
}

static char* format_list(const char* pattern, va_list list) {
  char* text;
  va_list copy;
  va_copy(copy, list);
  vasprintf(&text, pattern, copy);
  va_end(copy);
  return text;
}
static void shell(const char* pattern, ...) {
  va_list list;
  va_start(list, pattern);
  system(format_list(pattern, list));  // finding: command-injection
  va_end(list);
}

void list_passed_on(void) { shell("ls %s", getenv("DIR")); }

static void log_safely(const char* pattern, ...) {
  va_list list;
  va_start(list, pattern);
  vfprintf(stderr, pattern, list);
  va_end(list);
}
static void log_badly(const char* pattern, ...) {
  va_list list;
  va_start(list, pattern);
  vfprintf(stderr, pattern, list);  // finding: format-string
  va_end(list);
}

void logged(void) {
  log_safely("%s", getenv("USER"));
  log_badly(getenv("USER"));
}

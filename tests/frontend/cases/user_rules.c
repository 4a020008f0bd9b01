#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char* read_password(void);
void send_report(int channel, const char* text);
char* shell_quote(const char* text);
void strip_dots(char* path);
void join(char* to, const char* first, const char* second);
char* next_request(void);
extern char api_key[];

void own_rule(void) {
  char text[64];
  join(text, "password: ", read_password());
  send_report(1, text);  // finding: secret-leak
  system(text);
  join(text, "no", "secret");
  send_report(1, text);
  send_report(1, getenv("USER"));
  send_report(1, api_key);  // finding: secret-leak
}

void log_in(const char* user, const char* password) {
  send_report(1, user);
  send_report(1, password);  // finding: secret-leak
}

void built_in_sources(void) {
  malloc(atoi(getenv("SIZE")));  // finding: untrusted-size
  malloc(64);
}

void added_source(void) {
  system(next_request());  // finding: command-injection
}

void dropped_rule(void) { printf(getenv("USER")); }

void sanitizer_of_another_rule(void) {
  char* quoted = shell_quote(getenv("FILE"));
  system(quoted);
  remove(quoted);  // finding: path-traversal
}

void sanitizers_in_place(int is_checked) {
  char line[64], *variable = getenv("FILE"), *sometimes = getenv("OTHER");
  fgets(line, sizeof line, stdin);
  remove(line);  // finding: path-traversal
  strip_dots(line);
  remove(line);
  system(line);  // finding: command-injection
  fgets(line, sizeof line, stdin);
  remove(line);  // finding: path-traversal

  strip_dots(variable);
  remove(variable);
  system(variable);  // finding: command-injection

  if (is_checked) strip_dots(sometimes);
  remove(sometimes);  // finding: path-traversal
}

static char* keep_letters(char* to, const char* from) {
  char* end = to;
  for (; *from; ++from) {
    if (*from >= 'a' && *from <= 'z') *end++ = *from;
  }
  *end = '\0';
  return to;
}

void sanitizer_with_a_body(void) {
  char word[64];
  system(keep_letters(word, getenv("WORD")));
  system(word);
  remove(word);  // finding: path-traversal
}

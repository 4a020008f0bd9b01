#define _GNU_SOURCE
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

void appended_at_an_offset(void) {
  char command[64] = "ls ";
  size_t length = strlen(command);
  strncat(command + length, getenv("DIR"), sizeof command - length - 1);
  system(command);  // finding: command-injection
}

void character_by_character(void) {
  char upper[64], typed[64], *to = upper;
  for (const char* from = getenv("CMD"); *from; ++from) *to++ = toupper(*from);
  *to = '\0';
  system(upper);  // finding: command-injection
  int length = 0;
  for (int next; (next = getchar()) != EOF;) typed[length++] = next;
  typed[length] = '\0';
  system(typed);  // finding: command-injection
}

void only_about_the_text(void) {
  char command[64];
  const char* name = getenv("NAME");
  sprintf(command, "head -c %zu", strlen(name));
  system(command);
  system(strcmp(name, "long") == 0 ? "ls -l" : "ls");
}

void tokens(void) {
  char line[64], *state, *rest = line, *end;
  fgets(line, sizeof line, stdin);
  strtok(line, " ");
  system(strtok(NULL, " "));  // finding: command-injection
  strtok_r(line, " ", &state);
  system(strtok_r(NULL, " ", &state));  // finding: command-injection
  system(strsep(&rest, " "));           // finding: command-injection
  strtol(line, &end, 10);
  system(end);  // finding: command-injection
}

void allocated(void) {
  char *dirty, *clean;
  asprintf(&dirty, "ls %s", getenv("DIR"));
  asprintf(&clean, "ls %s", "/tmp");
  system(strdup(dirty));  // finding: command-injection
  system(strdup(clean));
}

void scanned(void) {
  char word[64];
  sscanf(getenv("LINE"), "%63s", word);
  system(word);  // finding: command-injection
}

void wide(void) {
  wchar_t line[64], copy[64];
  char narrow[64];
  fgetws(line, 64, stdin);
  wcscpy(copy, line);
  wprintf(L"%ls", copy);
  wprintf(copy);  // finding: format-string
  wcstombs(narrow, copy, sizeof narrow);
  system(narrow);  // finding: command-injection
  wcscpy(copy, L"done");
  wprintf(copy);
}

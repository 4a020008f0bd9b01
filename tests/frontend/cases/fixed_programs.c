// An argument of a fixed program is a lesser matter than a command, unless the program is a shell.
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

const char *configured;

static void split(char *text, char **words) { words[0] = text; }

int main(int argc, char **argv) {
  char *input = getenv("A");
  execl("/bin/ls", "ls", input, NULL);                 // finding: argument-injection
  execl("/bin/sh", "sh", "-c", input, NULL);           // finding: command-injection
  execlp("python3.11", "python", input, NULL);         // finding: command-injection
  execl("/usr/bin/env", "env", input, NULL);           // finding: command-injection
  execlp((char *)L"sh", "sh", "-c", input, NULL);      // finding: command-injection
  execl(input, "ls", NULL);                            // finding: command-injection
  execl(configured, "ls", input, NULL);                // finding: command-injection
  execl("/bin/ls", "ls", "-l", NULL);

  char *list[] = {"ls", input, NULL};
  execvp(list[0], list);                               // finding: argument-injection
  char *spawned[] = {"ls", input, NULL};
  posix_spawn(NULL, "/bin/ls", NULL, NULL, spawned, NULL);  // finding: argument-injection
  char *filled[] = {"ls", NULL, NULL};
  filled[1] = input;
  execvp(filled[0], filled);                           // finding: argument-injection
  char *replaced[] = {"ls", NULL};
  replaced[0] = input;
  execvp(replaced[0], replaced);                       // finding: command-injection
  char *script[] = {"bash", "-c", input, NULL};
  execvp(script[0], script);                           // finding: command-injection
  execlp("strace", "strace", input, NULL);             // finding: command-injection

  char *counted[9], *optional[9], *parsed[9] = {"true"}, *walked[9] = {"true"};
  int count = 0;
  counted[count++] = "ls";
  for (int i = 1; i < argc; ++i) counted[count++] = input;
  counted[count] = NULL;
  execvp(counted[0], counted);                         // finding: argument-injection
  count = 0;
  if (argc > 1) optional[count++] = "nm";
  optional[count] = input;
  execvp(optional[0], optional);                       // finding: command-injection
  split(input, parsed);
  execvp(parsed[0], parsed);                           // finding: command-injection
  for (char **word = walked; word < walked + argc; ++word) *word = input;
  execvp(walked[0], walked);                           // finding: command-injection
}

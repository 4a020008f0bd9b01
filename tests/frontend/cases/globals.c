#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *editor = "vi", *pager = "less";
static char home[64];
static struct { const char *shell, *log; } settings = {"sh", "log.txt"};

static void configure(void) {
  editor = getenv("EDITOR");
  settings.shell = getenv("SHELL");
  snprintf(home, sizeof home, "%s/notes", getenv("HOME"));
}

static void edit(void) {
  system(editor);  // finding: command-injection
  system(pager);
}

static const char* remembered(const char* text) {
  static char last[64];
  if (text) strcpy(last, text);
  return last;
}

static const char* pid_file;
static void clean_up(void) {
  remove(pid_file);  // finding: path-traversal
}

int main(int argc, char** argv) {
  atexit(clean_up);
  system(editor);
  configure();
  edit();
  system(settings.shell);  // finding: command-injection
  remove(settings.log);
  remove(home);  // finding: path-traversal
  editor = "vi";
  system(editor);
  remembered(argv[1]);
  system(remembered(NULL));  // finding: command-injection
  pid_file = argv[2];
}

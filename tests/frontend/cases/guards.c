// A check counts on the branch where it has passed, and only for the text that it has seen.
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int is_safe(const char *text);
bool is_word(const char *text);
int has_meta(const char *text);
int verify(const char *text);
int is_file_name(const char *text);

static void die(void) { exit(1); }
static void shell(const char *command) { system(command); }
static void refill(char *buffer) { fgets(buffer, 64, stdin); }
static void note(const char *text) { puts(text); }

void branches(void) {
  char *p = getenv("A");
  if (is_safe(p)) system(p);
  else system(p);  // finding: command-injection
  system(p);       // finding: command-injection
  if (!is_safe(p)) return;
  system(p);
}

void result_is_ignored(void) {
  char *p = getenv("A");
  is_safe(p);
  system(p);  // finding: command-injection
}

void conventions(void) {
  char *p = getenv("A");
  if (has_meta(p) == 0) system(p);
  if (has_meta(p)) system(p);  // finding: command-injection
  if (verify(p) != -1) system(p);
  if (verify(p) >= 0) system(p);
  if (!verify(p)) system(p);
  if (verify(p) < 5) system(p);  // finding: command-injection
  if (is_word(p) == true) system(p);
  if (__builtin_expect(!!is_safe(p), 1)) system(p);
  switch (has_meta(p)) {
    case 0: system(p); break;
    default: system(p);  // finding: command-injection
  }
}

void combined(int other) {
  char *p = getenv("A");
  if (other && is_safe(p)) system(p);
  if (other || is_safe(p)) system(p);  // finding: command-injection
  if (is_safe(p) || !has_meta(p)) system(p);
  bool both = is_safe(p) && other;
  if (both) system(p);
  if (!both) system(p);  // finding: command-injection
  int passed = 0;
  if (is_safe(p)) passed = 1;
  if (passed) system(p);
}

void exits_without_saying_so(void) {
  char line[64];
  fgets(line, sizeof line, stdin);
  if (!is_safe(line)) die();
  note(line);
  shell(line);
  system(line + 1);
}

void falls_back(void) {
  const char *p = getenv("A");
  if (!is_safe(p)) p = "date";
  system(p);
}

void only_its_own_rule(void) {
  char *p = getenv("A");
  if (!is_safe(p)) return;
  printf(p);      // finding: format-string
  fopen(p, "r");  // finding: path-traversal
  if (!is_file_name(p)) return;
  fopen(p, "r");
  system(p);
  printf(p);  // finding: format-string
}

void other_words_of_the_buffer(void) {
  char line[64];
  fgets(line, sizeof line, stdin);
  char *first = strtok(line, " "), *second = strtok(NULL, " ");
  if (is_safe(first)) system(first);
  if (is_safe(first)) system(second);  // finding: command-injection
  if (strcmp(line, "run") == 0) system(line + 4);  // finding: command-injection
}

void written_again(void) {
  char a[64], b[64], c[64];
  fgets(a, 64, stdin);
  fgets(b, 64, stdin);
  fgets(c, 64, stdin);
  if (!is_safe(a) || !is_safe(b) || !is_safe(c)) return;
  strcat(a, getenv("A"));
  system(a);  // finding: command-injection
  refill(b);
  system(b);  // finding: command-injection
  strcat(c, " -l");
  system(c);
}

void written_by_a_callee_while_checked(void) {
  char text[64] = "";
  if (is_safe(text)) refill(text);
  system(text);  // finding: command-injection
}

static char token[64];
static void next_token(void) { fgets(token, sizeof token, stdin); }
void global_buffer(void) {
  next_token();
  if (strcmp(token, "date") == 0) system(token);
  if (strcmp(token, "run") == 0) {
    next_token();
    system(token);  // finding: command-injection
  }
}

void other_name(void) {
  char text[64] = "", *end = strchr(text, 0);
  if (strcmp(text, "") != 0) return;
  fgets(end, 32, stdin);
  system(text);  // finding: command-injection
}

struct request {
  char method[8], command[64];
  char *program;
};
static struct request last;
static void serve(struct request *it) { system(it->command); }  // finding: command-injection
static void replace(struct request *it) { it->program = getenv("B"); }
void fields(struct request *it) {
  read(0, &last, sizeof last);
  if (strcmp(last.method, "GET") == 0) serve(&last);
  it->program = getenv("A");
  if (!is_safe(it->program)) return;
  system(it->program);
  replace(it);
  system(it->program);  // finding: command-injection
}

void each_round(void) {
  char *before = "date";
  for (;;) {
    char *p = getenv("A");
    if (is_safe(p)) system(before);  // finding: command-injection
    before = p;
  }
}

static char *names[2];
void read_names(void) { fgets(names[0], 64, stdin); }
static const char *last_part(const char *path) { return strrchr(path, '/') + 1; }
static void open_names(void) {
  fopen(last_part(names[1]), "r");
  system(last_part(names[1]));  // finding: command-injection
}
void (*opener)(void) = open_names;

void resolved(const char *root) {
  char *name = getenv("A"), real[PATH_MAX];
  if (strncmp(name, root, strlen(root)) == 0) fopen(name, "r");  // finding: path-traversal
  if (realpath(name, real) == NULL) return;
  fopen(real, "r");  // finding: path-traversal
  if (strncmp(name, root, strlen(root)) == 0) fopen(name, "r");  // finding: path-traversal
  if (strncmp(real, root, strlen(root)) != 0) return;
  fopen(real, "r");
  fopen(name, "r");
  system(real);  // finding: command-injection
}

void resolved_but_changed(char *real) {
  char *from = getenv("A"), *to = getenv("B");
  if (strncmp(real, "/srv/", 5) == 0 && realpath(to, real)) unlink(real);  // finding: path-traversal
  if (!realpath(from, real) || strncmp(real, "/srv/", 5) != 0) return;
  unlink(from);
  unlink(to);  // finding: path-traversal
  realpath("/srv", real);
  strcat(real, to);
  if (strncmp(real, "/srv/", 5) == 0) unlink(real);  // finding: path-traversal
  if (!realpath(to, real)) strcpy(real, to);
  if (strncmp(real, "/srv/", 5) == 0) unlink(real);  // finding: path-traversal
  if (realpath(to, real) && strstr(real, "/srv/") == real) unlink(real);
  if (realpath(to, real) && strstr(real, "/srv/")) unlink(real);  // finding: path-traversal
}

static void run_rest(char *packet) { system(packet + strlen(packet) + 1); }  // finding: command-injection
static void decode(char *text) { for (; *text; ++text) *text ^= text[1]; }
void past_what_was_checked(void) {
  char packet[64], line[64];
  read(0, packet, sizeof packet);
  if (strcmp(packet, "date") == 0) shell(packet);
  if (strcmp(packet, "exec") == 0) run_rest(packet);
  char *space = strchr(packet, ' ');
  *space = 0;
  if (strcmp(packet, "echo") == 0) {
    *space = ' ';
    system(packet);  // finding: command-injection
  }
  fgets(line, sizeof line, stdin);
  if (!is_safe(line)) return;
  decode(line);
  system(line);  // finding: command-injection
}

static const char *allowed[] = {"date", "id", NULL}, *changing[] = {"date", NULL};
static void show(const struct request *it) { puts(it->method); }
void lists_of_what_is_allowed(struct request *it, int other) {
  char line[64];
  fgets(line, sizeof line, stdin);
  bool listed = !strcmp(line, "ls") || !strcmp(line, "id");
  if (listed) system(line);
  bool not_all = !strcmp(line, "ls") || other;
  if (not_all) system(line);  // finding: command-injection
  for (int i = 0; allowed[i]; ++i) if (!strcmp(line, allowed[i])) system(line);
  changing[0] = getenv("A");
  for (int i = 0; changing[i]; ++i) if (!strcmp(line, changing[i])) system(line);  // finding: command-injection
  it->program = getenv("A");
  if (!is_safe(it->program)) return;
  show(it);
  system(it->program);
}

void second_word(void) {
  char line[64], real[PATH_MAX];
  read(0, line, sizeof line);
  size_t length = strcspn(line, " ");
  line[length] = 0;
  char *rest = line + length + 1;
  if (is_safe(line)) {
    system(line + 1);
    system(rest);                // finding: command-injection
    system(&line[length] + 1);   // finding: command-injection
  }
  if (!realpath(line, real) || strncmp(real, "/srv/", 5) != 0) return;
  unlink(line);
  unlink(real + 5);
  unlink(strchr(line, ':') + 1);  // finding: path-traversal
}

void resolved_into_new_memory(void) {
  char *real = realpath(getenv("A"), NULL);
  if (real != NULL && !strncmp("/srv/", real, 5)) unlink(real);
}

int main(int argc, char **argv) {
  if (is_safe(argv[1])) system(argv[1]);
  if (is_safe(argv[1])) system(argv[2]);  // finding: command-injection
  for (int i = 1; i < argc; ++i) {
    if (!strcmp(argv[i], "date") || !strcmp(argv[i], "uptime")) system(argv[i]);
    if (!strcmp(argv[i], "-c")) system(argv[i + 1]);  // finding: command-injection
    if (!strcmp(argv[i], argv[0])) system(argv[i]);   // finding: command-injection
  }
  if (!strcmp(argv[optind], "run")) {
    ++optind;
    system(argv[optind]);  // finding: command-injection
  }
}

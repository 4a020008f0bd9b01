#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pair {
  const char *dirty, *clean;
};
struct job {
  int id;
  struct pair commands;
  char name[32], shell[32];
};

void on_the_stack(void) {
  struct job job = {1, {getenv("CMD"), "ls"}, "", "sh"};
  strncpy(job.name, getenv("NAME"), sizeof job.name - 1);
  system(job.commands.dirty);  // finding: command-injection
  system(job.commands.clean);
  system(job.name);  // finding: command-injection
  system(job.shell);
}

static void set_commands(struct pair* pair) {
  pair->dirty = getenv("CMD");
  pair->clean = "ls";
}

void on_the_heap(void) {
  struct job* job = calloc(1, sizeof *job);
  set_commands(&job->commands);
  fgets(job->name, sizeof job->name, stdin);
  strcpy(job->shell, "sh");
  system(job->commands.dirty);  // finding: command-injection
  system(job->commands.clean);
  system(job->name);  // finding: command-injection
  system(job->shell);
}

void assigned_whole(void) {
  struct job first, second;
  set_commands(&first.commands);
  second = first;
  system(second.commands.dirty);  // finding: command-injection
  system(second.commands.clean);
}

static struct pair make_pair(void) { return (struct pair){getenv("CMD"), "ls"}; }
static struct job make_job(void) {
  struct job job = {0};
  job.commands = make_pair();
  return job;
}

void returned(void) {
  struct pair small = make_pair();
  struct job large = make_job();
  system(small.dirty);  // finding: command-injection
  system(small.clean);
  system(large.commands.dirty);  // finding: command-injection
  system(large.commands.clean);
}

static void run_by_value(struct pair small, struct job large) {
  system(small.dirty);  // finding: command-injection
  system(small.clean);
  system(large.commands.dirty);  // finding: command-injection
  system(large.commands.clean);
}

void passed(void) { run_by_value(make_pair(), make_job()); }

static void change_own_copy(struct job job) {
  job.commands.dirty = "ls";
  job.commands.clean = getenv("CMD");
}

void callee_has_a_copy(void) {
  struct job job = make_job();
  change_own_copy(job);
  system(job.commands.dirty);  // finding: command-injection
  system(job.commands.clean);
}

struct value {
  const char* label;
  union {
    long number;
    char* text;
    const void* any;
  } as;
};

void unions(void) {
  struct value value = {"ls", {0}};
  value.as.text = getenv("CMD");
  system(value.as.any);  // finding: command-injection
  system(value.label);
}

void read_as_bytes(FILE* file) {
  struct {
    int length;
    char name[16];
  } header;
  fread(&header, sizeof header, 1, file);
  remove(header.name);  // finding: path-traversal
}

struct message {
  size_t length;
  char text[];
};

void flexible_array(void) {
  struct message* message = malloc(sizeof *message + 64);
  strcpy(message->text, getenv("CMD"));
  system(message->text);  // finding: command-injection
}

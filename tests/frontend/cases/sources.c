#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

extern char** environ;

static void streams(FILE* file, int descriptor) {
  char a[64], b[64], c[64], d[64], e[64], f[64], g[64], *line = NULL;
  size_t size = 0;
  system(fgets(a, sizeof a, file));  // finding: command-injection
  fread(b, 1, sizeof b, file);
  system(b);  // finding: command-injection
  fscanf(file, "%63s", c);
  system(c);  // finding: command-injection
  scanf("%63s", d);
  system(d);  // finding: command-injection
  read(descriptor, e, sizeof e);
  system(e);  // finding: command-injection
  recv(descriptor, f, sizeof f, 0);
  system(f);  // finding: command-injection
  readv(descriptor, &(struct iovec){g, sizeof g}, 1);
  system(g);  // finding: command-injection
  getline(&line, &size, file);
  system(line);  // finding: command-injection
}

static void listing(void) {
  struct dirent* entry = readdir(opendir("."));
  system(entry->d_name);  // finding: command-injection
  remove(entry->d_name);
}

int main(int argc, char** argv, char** envp) {
  char command[64];
  system(argv[1]);                                        // finding: command-injection
  system(envp[0]);                                        // finding: command-injection
  system(environ[0]);                                     // finding: command-injection
  while (getopt(argc, argv, "c:") != -1) system(optarg);  // finding: command-injection
  sprintf(command, "sleep %d", argc);
  system(command);
  streams(stdin, 0);
  listing();
}

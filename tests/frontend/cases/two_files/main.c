#include <stdlib.h>
#include <string.h>

#include "request.h"

const char* log_format;

static const char* setting(void) { return getenv("LOG_FORMAT"); }

int main(int argc, char** argv) {
  struct request request = {.method = "cat"};
  strncpy(request.path, argv[1], sizeof request.path - 1);
  log_format = setting();
  serve(&request);
}

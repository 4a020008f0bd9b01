#include <stdio.h>
#include <stdlib.h>

#include "request.h"

// The other file has a function of the same name.
static const char* setting(void) { return "sync"; }

void serve(const struct request* request) {
  fopen(request->path, "r");  // finding: path-traversal
  printf(log_format, 1);      // finding: format-string
  system(request->method);
  system(setting());
}

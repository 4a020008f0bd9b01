struct request {
  char path[64];
  const char* method;
};

extern const char* log_format;
void serve(const struct request* request);

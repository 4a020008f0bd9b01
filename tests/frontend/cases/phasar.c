int source(void);
void fill(int* value);
void sink(int value);
void sink_all(int first, int second);
void sanitize(int* value);
int checked(int value);

void result(void) {
  int value = source();
  sink(value + 1);  // finding: phasar.Example-1
  sink(1);
  sink(checked(value));
  sink_all(1, value);  // finding: phasar.Example-1
}

void out_parameter(void) {
  int value = 0;
  sink(value);
  fill(&value);
  sink(value);  // finding: phasar.Example-1
  sanitize(&value);
  sink(value);
}

void handler(int trusted, int request) {
  sink(trusted);
  sink(request);  // finding: phasar.Example-1
}

void variables(void) {
  int secret = 1, plain = 2;
  sink(secret);  // finding: phasar.Example-1
  sink(plain);
}

// What the programs of random_program.py call when they really run. The analysis never sees this.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 16, MARKER = '@', FUEL = 12 };

static int fuel_left;

__attribute__((constructor)) static void seed_choices(void) { srand(atoi(getenv("CHOICES"))); }

int choice(void) { return rand() % 2; }
void refuel(void) { fuel_left = FUEL; }
int fuel(void) { return fuel_left-- > 0; }

void fill(char* text) {
  text[0] = text[1] = MARKER;
  text[2] = '\0';
}

char* source(void) {
  char* text = calloc(SIZE, 1);
  fill(text);
  return text;
}

void sink(int line, const char* text) {
  if (strchr(text, MARKER)) printf("%d\n", line);
}

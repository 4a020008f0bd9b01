/* Can text from the network reach a shell? A fact is a variable that may hold such text, and a
 * block is named by the label of its statement. */
char* copy(char* from) {
  c1: return from;
}

int main(void) {
  char *request, *message, *command;
  m1: request = receive();
  m2: message = copy(request);
  m3: command = copy("date");
  m4: system(command);         /* safe, though copy() returned the request at m2 */
  m5: system(message);         /* the bug */
  m6: return 0;
}

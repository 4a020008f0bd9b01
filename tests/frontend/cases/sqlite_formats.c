// SQLite's conversions escape text for SQL, if they stand between the right quotes.
#include <stdarg.h>
#include <stdlib.h>

char *sqlite3_mprintf(const char *format, ...);
char *sqlite3_vmprintf(const char *format, va_list arguments);
char *sqlite3_snprintf(int size, char *buffer, const char *format, ...);
int sqlite3_exec(void *database, const char *sql, void *callback, void *data, char **error);
#define RUN(sql) sqlite3_exec(0, sql, 0, 0, 0)

static char *statement(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  return sqlite3_vmprintf(format, arguments);
}

int main(void) {
  char *name = getenv("NAME"), sql[64];
  RUN(sqlite3_mprintf("SELECT 1 WHERE a = '%q' AND b = 'it''s %q'", name, name));
  RUN(sqlite3_mprintf("SELECT \"%w\" WHERE a = %Q LIMIT %d", name, name, name[0]));
  RUN(sqlite3_snprintf(sizeof sql, sql, "SELECT '%.*q'", 8, name));
  RUN(statement("SELECT 1 WHERE a = '%q'", name));
  RUN(statement("SELECT 1 WHERE a = '%s'", sqlite3_mprintf("%q", name)));
  RUN(statement("SELECT 1 WHERE a = '%s'", name));                   // finding: sql-injection
  RUN(sqlite3_mprintf("SELECT 1 WHERE a = %q", name));               // finding: sql-injection
  RUN(sqlite3_mprintf("SELECT 1 WHERE a = '%Q'", name));             // finding: sql-injection
  RUN(sqlite3_mprintf("SELECT '%q' WHERE a = '%s'", name, name));    // finding: sql-injection
  RUN(sqlite3_mprintf("SELECT '%z'", sqlite3_mprintf("%s", name)));  // finding: sql-injection
  RUN(sqlite3_mprintf("SELECT /* it's */ %q", name));                // finding: sql-injection
  RUN(sqlite3_mprintf("SELECT [%Q]", name));                         // finding: sql-injection
  system(sqlite3_mprintf("echo '%q'", name));                        // finding: command-injection
}

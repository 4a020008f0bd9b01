"""Which of a finding's paths comes first.

Each program has one sink and two sources. The short way from `getenv("UNLIKELY")` is one that the
analysis cannot rule out, and the way from `getenv("REAL")` is longer.
"""
import json

import pytest
from program import solve, succeed

PRELUDE = """\
#include <stdlib.h>
#include <string.h>
static char* pass(char* text) { return strdup(strdup(strdup(text))); }
static char* far(char* text) { return pass(pass(pass(text))); }
"""

PROGRAMS = {
    "scratch buffer": """\
char* scratch;
void before(void) { strcpy(scratch, getenv("UNLIKELY")); }
void run(char* text) { strcpy(scratch, text); system(scratch); }
int main(void) {
  scratch = malloc(99);
  before();
  run(far(getenv("REAL")));
}
""",
    "scratch buffer that a callee fills": """\
char* scratch;
void before(void) { strcpy(scratch, getenv("UNLIKELY")); }
void fill(char* text) { strcpy(scratch, text); }
void run(char* text) { fill(text); system(scratch); }
int main(void) {
  scratch = malloc(99);
  before();
  run(far(getenv("REAL")));
}
""",
    "number in memory": """\
int main(void) {
  char command[99];
  int* number = malloc(sizeof *number);
  *number = *getenv("UNLIKELY");
  strcpy(command, far(getenv("REAL")));
  command[9] = (char)*number;
  system(command);
}
""",
}


def first_source(text, folder, *flags):
    source, graph = folder / "app.c", folder / "graph.h5"
    source.write_text(PRELUDE + text)
    succeed("extract", source, "-o", graph, *flags)
    result = solve(graph, output=folder / "result.h5")
    sarif = json.loads(succeed("report", result, graph, "--format", "sarif").stdout)
    [finding] = sarif["runs"][0]["results"]
    starts = [flow["threadFlows"][0]["locations"][0]["location"] for flow in finding["codeFlows"]]
    assert len(starts) == 2
    return source.read_text().splitlines()[starts[0]["physicalLocation"]["region"]["startLine"] - 1]


@pytest.mark.parametrize("flags", [(), ("--order-budget", 0)], ids=["ordered", "shared"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_real_path_comes_before_a_shorter_unlikely_one(name, flags, tmp_path):
    assert "REAL" in first_source(PROGRAMS[name], tmp_path, *flags)


def test_a_step_names_the_field_of_a_struct_that_has_no_name(tmp_path):
    source = tmp_path / "app.c"
    source.write_text(PRELUDE + """
static struct { int count; struct { int mode; char* editor; } tools; } options;
void load(void) { options.tools.editor = getenv("EDITOR"); }
int main(void) { load(); return system(options.tools.editor); }
""")
    assert "stored in options.tools.editor" in succeed("scan", source, "--paths").stdout

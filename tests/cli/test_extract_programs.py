"""`sluice extract` on several programs: which files each gets, and how their results are joined."""
import itertools
import json
import os

import pytest

from program import queries_of, solve, succeed
from source_maps import by_vertex, numbers, strings
from test_extract import extract, names, remarks, save

LIBC = "char *getenv(); int system(); void run(char *);\n"
APP = 'int main(void) { run(getenv("A")); }'
TEST = 'int main(void) { run(getenv("B")); }'
STARTING_APP = APP.replace("{", "{ start();")
ENTRY = APP.replace("main", "entry")
CALLER = "int main(void) { entry(); }"
REAL = "void run(char *text) { system(text); }"
STUB = "void run(char *text) {}"
LIBC_STUB = "int system(char *text) { return 0; }"
WEAK = "__attribute__((weak)) "


def save_build(files, entries=None):
    """An entry is a file's name and the rest of its command."""
    for name, text in files.items():
        save(name, f"{LIBC}{text}\n")
    return save("build.json", json.dumps([
        {"directory": os.getcwd(), "file": entry.split()[0], "command": f"cc {entry}"}
        for entry in entries or files]))


def analyse(files, entries=None, *flags):
    return succeed("extract", save_build(files, entries), "-o", "app.h5", *flags)


def file_of(vertex):
    return vertex.split("|")[1].split(":")[0]


def flows():
    """The files of each source, and of each sink that it reaches."""
    return {(file_of(query["name"]), file_of(sink))
            for query in queries_of(solve("app.h5")) for sink in query.get("sinks", [])}


def marks(label="passed to system"):
    return [name for name in names() if name.startswith("command-injection|") and label in name]


@pytest.mark.parametrize("output", [
    "-c -o CMakeFiles/{target}.dir/src/{stem}.c.o", "-c -osub/{target}.p/{stem}.c.o",
    "-c -o {stem}/{target}-{stem}.o", "-c -o {target}", "{sources}"])
def test_each_program_calls_the_function_of_its_own_target(output):
    targets = {"one": "ab", "two": "cd"}
    entries = [f"{stem}.c " + output.format(target=target, stem=stem,
                                            sources=" ".join(f"{it}.c" for it in stems))
               for target, stems in targets.items() for stem in stems]
    if output == "{sources}":  # both entries of a program have the same command
        save_build({"a.c": APP, "b.c": REAL, "c.c": TEST, "d.c": REAL})
        extract(save("build.json", json.dumps([
            {"directory": ".", "file": entry[:3], "command": "cc " + entry[4:]}
            for entry in entries])))
    else:
        done = analyse({"a.c": APP, "b.c": REAL, "c.c": TEST, "d.c": REAL}, entries)
        assert "2  one (a.c)\n" in done.stdout and "2  two (c.c)\n" in done.stdout
    assert flows() == {("a.c", "b.c"), ("c.c", "d.c")}


def test_one_main_in_two_targets_and_an_entrys_output():
    save_build({"a.c": APP, "b.c": REAL, "c.c": REAL, "d.c": TEST + STUB})
    entries = [{"directory": ".", "file": f"{stem}.c", "command": "cc -c",
                "output": f"{target}.p/{stem}.o"}
               for target, stem in ("xa", "xb", "ya", "yc", "zd")]
    done = succeed("extract", save("build.json", json.dumps(entries)), "-o", "app.h5")
    assert "2  x (a.c)" in done.stdout and "2  y (a.c)" in done.stdout
    assert flows() == {("a.c", "b.c"), ("a.c", "c.c")} and len(marks("getenv gives")) == 2


@pytest.mark.parametrize("built", [
    ["app main", "app real", "app_test main", "app_test real", "app_test other"],
    ["app main", "app real", "preload other"],
    ["app main", "library real", "preload other"]])
def test_another_target_hides_nothing_from_the_only_main(built):
    entries = ["{1}.c -c -o {0}.p/{1}.o".format(*entry.split()) for entry in built]
    analyse({"main.c": APP, "real.c": REAL, "other.c": LIBC_STUB}, entries)
    assert flows() == {("main.c", "real.c")}


@pytest.mark.parametrize("files", [
    {"a.c": TEST + STUB, "real.c": REAL},
    {"a.c": TEST + WEAK + STUB, "real.c": REAL},
    {"a.c": TEST, "b.c": STUB, "real.c": REAL},
    {"a.c": TEST, "b.c": STUB, "real.c": WEAK + REAL},
    {"a.c": TEST, "b.c": WEAK + STUB, "real.c": WEAK + REAL},
    {"a.c": TEST, "real.c": REAL, "main.c": WEAK + STUB + APP},
    # The stub's file is needed for something else.
    {"a.c": TEST, "mocks.c": STUB + "void start() {}", "real.c": REAL,
     "main.c": STARTING_APP},
    {"a.c": TEST, "b.c": STUB + "void outer(char *text) {}", "real.c": REAL,
     "c.c": "void outer(char *text) { run(text); }", "main.c": APP.replace("run", "outer")},
    {"a.c": TEST, "b.c": STUB + "void start() {}", "real.c": REAL, "main.c": STARTING_APP},
    {"a.c": TEST, "b.c": STUB + "void start() {}", "real.c": WEAK + REAL, "main.c": STARTING_APP},
    # The real function is the C library's.
    {"a.c": TEST + LIBC_STUB, "real.c": REAL},
    {"a.c": TEST, "b.c": LIBC_STUB, "real.c": REAL},
    {"a.c": TEST, "b.c": STUB + LIBC_STUB + "void start() {}", "real.c": REAL,
     "main.c": STARTING_APP},
    # There is one main, or none.
    {"stub.c": LIBC_STUB, "real.c": REAL},
    {"stub.c": STUB, "real.c": WEAK + REAL},
    {"a_stub.c": WEAK + STUB, "real.c": WEAK + REAL},
    {"stub.c": LIBC_STUB, "real.c": REAL, "main.c": ENTRY},
    # Only tests call the real code, and they bring their own stubs.
    {"test.c": CALLER + LIBC_STUB, "real.c": REAL, "main.c": ENTRY},
    {"test.c": CALLER + LIBC_STUB, "b.c": "int main(void) {}", "real.c": REAL, "main.c": ENTRY},
    {"test.c": CALLER + STUB, "b.c": "int main(void) {}", "real.c": REAL, "main.c": ENTRY},
], ids=itertools.count())
def test_a_stub_never_hides_the_real_function(files):
    analyse({"main.c": APP, **files})
    assert ("main.c", "real.c") in flows()


def in_targets(**targets):
    return [f"{file} -c -o {target}.p/{file}.o"
            for target, files in targets.items() for file in files.split()]


def test_a_stub_in_a_library_does_not_hide_another_programs_file():
    analyse({"main.c": APP, "tool.c": "int main(void) {}", "real.c": REAL, "stub.c": STUB},
            in_targets(app="main.c", tool="tool.c real.c", support="stub.c"))
    assert flows() == {("main.c", "real.c")}


@pytest.mark.parametrize("name, entries", [
    ("compat.c", None), ("latest.c", in_targets(app="main.c real.c latest.c"))])
def test_one_programs_own_version_of_a_function_replaces_the_other(name, entries):
    analyse({"main.c": APP.replace("{", '{ system(getenv("B"));'), name: LIBC_STUB + STUB,
             "real.c": WEAK + "void run(char *text) { popen(text, 0); }"}, entries)
    assert not flows()


def test_a_program_takes_no_file_that_a_linker_would_not():
    analyse({"main.c": APP, "real.c": REAL, "other.c": REAL, "tool.c": TEST},
            in_targets(app="main.c", tool="tool.c other.c", lib="real.c"))
    assert flows() == {("main.c", "real.c"), ("tool.c", "other.c")}


def test_another_programs_file_is_taken_if_nothing_else_defines_the_name():
    analyse({"main.c": APP, "tool.c": "int main(void) {}" + REAL})
    assert flows() == {("main.c", "tool.c")}


def test_plug_ins_join_their_program_and_other_files_form_one_more():
    plug_in = "extern char *line; void start(void) { system(line); }"
    done = analyse({"host.c": 'char *line; int main(void) { line = getenv("A"); }',
                    "one.c": plug_in, "two.c": plug_in, "tool.c": "int main(void) {}",
                    "alone.c": 'void idle(void) { system(getenv("A")); }'})
    assert flows() == {("host.c", "one.c"), ("host.c", "two.c"), ("alone.c", "alone.c")}
    assert "3  host.c\n" in done.stdout and "1  files that no main needs\n" in done.stdout


def test_a_plug_in_that_a_test_links_still_joins_its_host():
    analyse({"host.c": 'char *line; int main(void) { line = getenv("A"); }',
             "plug_in.c": "extern char *line; void start(void) { system(line); }",
             "a_test.c": "char *line; int main(void) { start(); }"})
    assert flows() == {("host.c", "plug_in.c")}


def test_each_set_of_flags_is_read_and_its_sinks_count_once():
    files = {"main.c": APP, "real.c": """void run(char *text) {
#ifndef A_DRY_RUN
  system(text);
#endif
  system(text + 1);
}"""}
    entries = ["main.c -c", "main.c -c -DUNUSED", "real.c -c -DA_DRY_RUN", "real.c -c -DREAL"]
    done = analyse(files, entries)
    assert "program\n" not in done.stdout and "in 2 files" in done.stdout
    assert len(marks()) == 2 and len(marks("getenv gives")) == 1
    assert {sink for query in queries_of(solve("app.h5"))
            for sink in query.get("sinks", [])} == set(marks())
    assert extract("build.json") == extract(save_build(files, entries[::-1]), output="other.h5")


def test_a_shared_file_has_the_same_sinks_as_in_one_program():
    """Baselines know the sinks at one place by their number."""
    save("twice.h", "#define TWICE(a, b) (system(a), system(b))\n"
         "static inline void call(char *text) { system(text); }\n")
    files = {"main.c": APP, "b.c": '#include "twice.h"\nvoid more(char *text) { call(text); }',
             "real.c": '#include "twice.h"\nchar fixed[9];'
                       "void run(char *text) { TWICE(fixed, text); call(text); more(text); }"}

    def sinks_and_reached():
        return marks(), {sink for query in queries_of(solve("app.h5"))
                         for sink in query.get("sinks", [])}

    analyse(files)
    alone = sinks_and_reached()
    assert len(alone[0]) == 4 and len(alone[1]) == 3
    analyse({**files, "tool.c": TEST})
    assert sinks_and_reached() == alone
    assert {source for source, _ in flows()} == {"main.c", "tool.c"}


def test_a_shared_source_has_its_most_dangerous_threat():
    reader = "long read(); void serve(int from) { char b[9]; read(from, b, 9); system(b); }"
    local, remote = "int main(void) { serve(0); }", "int main(void) { serve(socket(2, 1, 0)); }"
    for mains, threat in ((local, local), 1), ((local, remote), 0), ((remote, local), 0):
        analyse({"a.c": mains[0], "b.c": mains[1], "serve.c": reader})
        threats = by_vertex("threats", numbers("threats/threat"))
        assert threats["command-injection", "serve.c", 2] == threat


def test_a_pattern_is_unmatched_only_if_no_program_has_it():
    save("rules.json", json.dumps({"rules": {"mine": {
        "sources": [{"call": "getenv", "at": "return"}],
        "sinks": [{"call": ["first", "second", "neither"], "at": "arg0"}]}}}))
    done = analyse({"a.c": APP.replace("run", "first"), "b.c": APP.replace("run", "second")}, None,
                   "--rules", "rules.json")
    [warning] = remarks(done).splitlines()
    assert '"neither" matches nothing' in warning


def test_many_programs_around_a_large_library_are_bounded():
    files = {f"t{n:02}.c": TEST for n in range(12)}
    files["t11.c"] = "int system(char *text) { return 0; } int main(void) { run(0); }"
    files["main.c"] = APP + "void larger(int *p) { p[1] = p[2]; }"
    files["real.c"] = REAL + "void filler(int *p) {" + "p[1] = p[2];" * 15000 + "}"
    done = analyse(files)
    assert "smallest programs are analysed together" in done.stderr
    programs = done.stdout.split("program\n")[1].split("\n\n")[0].splitlines()
    assert programs[0].split() == ["2", "main.c"] and "more, together" in programs[-1]
    assert len(programs) < len(files) - 1
    assert {source for source, _ in flows()} == set(files) - {"t11.c", "real.c"}


def test_a_library_gets_a_hint_unless_it_is_called_one():
    assert "give --library" in remarks(analyse({"real.c": REAL}, None, "-q"))
    [caveat] = strings("caveats/text")
    assert "--library" in caveat and not flows()
    assert not remarks(analyse({"real.c": REAL}, None, "--library"))
    assert not strings("caveats/text") and flows() == {("real.c", "real.c")}


@pytest.mark.parametrize("targets, sign", [
    ({"lib": "real.c", "a": "tests/a.c", "b": "demo.c"}, "Every main looks like a test"),
    ({"lib": "real.c", "a": "tests/a.c", "b": "idle.c"}, "uses the target lib,"),
    ({"lib": "real.c", "a": "tests/a.c", "b": "main.c"}, None),
    ({"lib": "real.c", "plug_in": "entry.c", "b": "main.c"}, None),
    ({"b": "demo.c"}, None),
])
def test_a_library_among_programs_gets_the_hint(targets, sign):
    files = {"real.c": REAL, "tests/a.c": TEST, "demo.c": TEST, "main.c": APP, "entry.c": ENTRY,
             "idle.c": "int main(void) {}"}
    warning = remarks(analyse(files, in_targets(**targets)))
    if sign:
        assert sign in warning and strings("caveats/text")[0] in warning
    else:
        assert not warning


def test_a_librarys_tests_export_no_sources():
    analyse({"attest.c": REAL, "tests/util.c": REAL.replace("run", "check"),
             "a_test.c": "int main(void) {}" + REAL.replace("run", "help")}, None, "--library")
    assert flows() == {("attest.c", "attest.c")}

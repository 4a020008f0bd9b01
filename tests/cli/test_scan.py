"""`sluice scan` as a team would use it: from C source to a verdict."""
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from program import REPOSITORY, assert_fault, command, run, solve, succeed
from source_maps import numbers

HEADERS = "".join(f"#include <{name}.h>\n"
                  for name in ["fcntl", "stdio", "stdlib", "sys/socket", "unistd"])
WRAPPER = "static void shell(const char *command) { system(command); }\n"
GATE = ["--baseline", "accepted.sarif", "--fail-on-findings"]


def write_c(text, name="app.c"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(HEADERS + text)
    return name


def write_main(*lines, before=WRAPPER):
    return write_c(before + "int main(int argc, char **argv) {\n" + "\n".join(lines) + "\n}\n")


def results_of(*arguments, **options):
    done = succeed("scan", "--format", "sarif", *arguments, **options)
    return json.loads(done.stdout)["runs"][0]["results"]


def marks_of(*arguments, **options):
    """For each finding in its order, the comment on its line."""
    marks = []
    for result in results_of(*arguments, **options):
        place = result["locations"][0]["physicalLocation"]
        lines = Path(place["artifactLocation"]["uri"]).read_text().splitlines()
        marks.append(lines[place["region"]["startLine"] - 1].partition("// ")[2])
    return marks


def test_it_gives_what_the_three_commands_give():
    source = write_main('shell(getenv("PAGER"));')
    succeed("extract", source, "-o", "graph.h5")
    report = succeed("report", solve("graph.h5"), "graph.h5", "--format", "sarif")
    scan = succeed("scan", source, "--format", "sarif", "--keep", "kept/here")
    assert scan.stdout == report.stdout and "command-injection" in scan.stdout
    for name in "graph.h5", "result.h5":
        assert Path("kept/here", name).read_bytes() == Path(name).read_bytes()
    assert succeed("scan", source, "--format", "sarif", ranks=3).stdout == report.stdout


@pytest.mark.parametrize("lines, code", [
    (["", '    shell( getenv("PAGER") );', 'shell("date");', "shell(argv[1]);"], 0),
    (['shell(getenv("PAGER"));'], 0),
    (['shell(getenv("PAGER"));', "shell(argv[1]);", "char text[9];", "recv(0, text, 8, 0);",
      "shell(text);"], 1),
    (['shell(getenv("PAGER"));', "shell(argv[1]);", "shell(argv[2]);"], 1)],
    ids=["moved", "removed", "new source", "new caller"])
def test_an_accepted_finding_hides_no_later_one(lines, code):
    source = write_main('shell(getenv("PAGER"));', "shell(argv[1]);")
    assert run("scan", source, "--fail-on-findings").returncode == 1
    assert "1 finding" in succeed("scan", source, *GATE, "--accept").stdout
    done = run("scan", write_main(*lines), *GATE)
    assert done.returncode == code and f"{code} new finding" in done.stdout


def test_each_source_has_a_threat_by_which_findings_rank():
    source = write_main(
        'char a[9], b[9], c[9];', 'system(getenv("HOME"));  // operator',
        'read(open("file", O_RDONLY), a, 8);', "system(a);  // local",
        "peer = accept(socket(AF_INET, SOCK_STREAM, 0), 0, 0);",
        "take(b);", 'fopen(b, "r");  // remote warning',
        'fgets(c, 9, fdopen(peer, "r"));', "system(c);  // stream",
        'system(getenv("HTTP_HOST"));  // CGI',
        "for (int i = 0; i < 9; ++i) { char d[9]; read(i, d, 8); system(d); }  // any descriptor",
        "char e[9]; fgets(e, 9, stdin); system(e);  // request's body",
        before="static int peer;\nstatic void take(char *to) { read(peer, to, 8); }\n")
    assert marks_of(source) == ["stream", "CGI", "any descriptor", "request's body",
                                "remote warning", "local", "operator"]
    assert marks_of(source, "--sources", "local,operator") == ["local", "operator"]
    Path(source).write_text(Path(source).read_text().replace("HTTP_HOST", "TERM"))
    assert marks_of(source, "--sources", "local") == ["local", "request's body"]


def test_a_lesser_rule_shares_its_parent_s_vertices_until_they_differ():
    source = write_main('char *text = getenv("A"), *quoted = g_shell_quote(text);',
                        "shell(dashless(text));", 'execl("/bin/ls", "ls", quoted, NULL);',
                        'execl("/bin/ls", "ls", dashless(text), NULL);  // dashless',
                        'execl("/bin/ls", "ls", text, argv[1], NULL);  // plain',
                        before=WRAPPER + "char *g_shell_quote(char *);\n"
                        "static char *dashless(char *text) { return text + 1; }\n")

    def with_sanitizer(name):
        Path("rules.json").write_text(json.dumps(
            {"extend": {"argument-injection": {"sanitizers": {"call": name, "at": "return"}}}}))
        return [source, "--rules", "rules.json"]

    def own_vertices():
        return numbers("vertices/rule", "graph.h5").count(0)

    shared = results_of(source, "--keep", ".")
    assert len(shared) == 3 and own_vertices() == 3
    assert results_of(*with_sanitizer("unused"), "--keep", ".") == shared and own_vertices() > 3
    assert marks_of(*with_sanitizer("dashless"))[1:] == ["plain"]


def test_a_library_takes_input_through_its_exported_functions():
    source = write_c(
        "void run(int flags, char *text) { system(text); }  // exported\n"
        "static void own(char *text) { system(text); }\n"
        '__attribute__((visibility("hidden"))) void inner(char *text) { system(text); }\n'
        'void date(void) { own("date"); inner("date"); }\n')
    plain = succeed("scan", source).stdout
    assert "0 findings" in plain and "--library" in plain
    assert marks_of(source, "--library") == ["exported"]
    hidden = [source, "--library", "--", "-fvisibility=hidden"]
    assert "-fvisibility=default" in succeed("scan", *hidden).stdout
    assert marks_of(*hidden, "-fvisibility=default") == ["exported"]
    write_c("static void inner(char *text) { system(text); }  // alias\n"
            'void outer(char *) __attribute__((alias("inner")));\n'
            "static void hook(char *text) { system(text); }  // table\n"
            "struct { void (*hooks[1])(char *); } plug_in = {{hook}};\n"
            "__attribute__((used)) static void kept(char *text) { system(text); }\n")
    assert marks_of(source, "--library") == ["alias", "table"]


def test_a_database_of_another_checkout_gets_a_warning():
    source = Path(write_c("int main(void) {}", "first/src/app.c")).absolute()
    Path("first/build.json").write_text(json.dumps(
        [{"directory": str(source.parent), "file": str(source), "command": "cc -c app.c"}]))
    shutil.copytree("first", "second")
    assert "not their copies" in succeed("scan", "build.json", cwd="second").stderr
    for folder, database in ("first", "build.json"), (".", "second/build.json"):
        assert "warning" not in succeed("scan", database, cwd=folder).stderr


def test_a_call_follows_every_definition():
    files = [write_c("void run(char *), (*later)(char *) = run;\n"
                     'int main(void) { run(getenv("A")); system(getenv("B")); }  // after\n'),
             write_c("void run(char *text) { abort(); }\n", "a_stub.c"),
             write_c("void run(char *text) { system(text); }  // real\n", "real.c")]
    assert marks_of(*files) == ["after", "real"]
    write_c('void run(char *), (*later)(char *) = run;\nint main(void) { later(getenv("A")); }\n')
    assert marks_of(*files) == ["real"]


def test_one_file_holds_the_flags_and_the_rules():
    write_c("int ok(char *);\nint main(void) {\n"
            'char *text = getenv("QUERY_STRING");\n'
            "if (ok(text)) system(text);\n"
            'system(getenv("HOME"));  // operator\n'
            "RUN(text);  // macro\n"
            "malloc(atoi(text));  // size\n}\n", "project/app.c")
    write_c("broken", "project/tests/broken.c")
    Path("project/sluice.json").write_text("\ufeff// Ours.\r\n" + json.dumps({
        "flags": {"files": ["app.c", "tests/broken.c"], "exclude": "tests", "sources": ["remote"],
                  "clang-flags": ["-DRUN=system"], "enable": "allocation-size,array-index",
                  "threads": 1,
                  "baseline": "accepted.sarif", "fail-on-findings": True, "library": False},
        "extend": {"command-injection": {
            "checks": {"call": "ok", "at": "arg0", "returns": "nonzero"}}}}))
    assert "2 findings" in succeed("scan", "--accept", cwd="project").stdout
    assert "0 new findings, and 2" in succeed("scan", cwd="project").stdout
    assert "\n2 findings" in succeed("scan", "--no-gate", cwd="project").stdout
    # From another folder, and with the command line taking precedence.
    done = run("scan", "--config", "project/sluice.json", "--root", "project",
               "--sources", "remote,operator")
    assert done.returncode == 1 and "1 new finding, and 2" in done.stdout
    assert re.match(r"app\.c:10:1: error: ", done.stdout)


@pytest.mark.parametrize("text, words", [
    ('{"flags": {"exlude": "a"}}', 'sluice.json: flags has the unknown key "exlude"'),
    ('{"flags": ["--library"]}', "sluice.json: flags is not an object"),
    ('{"flags": {"library": "yes"}}', 'sluice.json: flags.library cannot be "yes"'),
    ('{"flags": {"exclude": [true]}}', "sluice.json: flags.exclude cannot be true"),
    ('{"flags": {"root": ["a", "b"]}}', "sluice.json: flags.root has 2 values"),
    ('{"flags": {"sources": "far"}}', "sluice.json: --sources cannot be 'far'"),
    ('{"flags": {"enable": "sizes"}}', 'there is no rule or group "sizes"'),
    ('{"flags": {"quiet": true, "quiet": false}}', 'has the key "quiet" twice'),
    ('{\n"flags": {},\n}', "sluice.json: it is not JSON: parse error at line 3"),
    ("{\0}\0", "sluice.json: it holds a NUL byte"),
    ('{"flag": {}}', 'unknown key "flag"')])
def test_a_fault_in_that_file_is_named(text, words):
    Path("sluice.json").write_text(text)
    assert_fault(run("scan", write_main()), 2, words)


def test_bad_usage_changes_nothing():
    source, other = write_main(), write_c("broken", "other.c")
    Path("accepted.sarif").write_text("earlier")
    assert_fault(run("scan"), 2, "nothing to scan")
    assert_fault(run("scan", source, "--accept"), 2, "no baseline")
    assert_fault(run("scan", source, "--config", "absent.json"), 2, "absent.json: it cannot be")
    assert_fault(run("scan", "-o", other, source), 2, "named like a source file")
    assert_fault(run("scan", source, "--keep", other), 2, "cannot make the folder")
    assert_fault(run("scan", other, *GATE, "--accept"), 2, "other.c does not compile")
    Path("rules.json").write_text("{}")
    assert_fault(run("scan", source, "--baseline", "rules.json", "--accept"), 2, "is not SARIF")
    assert Path(other).read_text().endswith("broken")
    assert Path("accepted.sarif").read_text() == "earlier"


def test_no_temporary_file_is_left():
    folder = Path("scratch").resolve()
    folder.mkdir()
    environment = {**os.environ, "TMPDIR": str(folder)}
    succeed("scan", write_main(), env=environment)
    run("scan", write_c("broken"), env=environment)
    assert not any(folder.iterdir())

    compiler = Path("slow").resolve()
    compiler.write_text("#!/bin/sh\ntouch started\nsleep 2\n")
    compiler.chmod(0o755)
    with subprocess.Popen(command("scan", "app.c", "-q", "--clang", compiler),
                          env=environment) as scan:
        while scan.poll() is None and not Path("started").exists():
            time.sleep(0.01)
        assert any(folder.iterdir())
        scan.terminate()
    assert scan.returncode == -signal.SIGTERM and not any(folder.iterdir())


def test_the_workflow_s_command_runs():
    workflow = (REPOSITORY / "examples/github/sluice.yml").read_text()
    words = re.search(r"sluice (scan .*?)\n\n", workflow, re.DOTALL)[1].split()
    Path("build").mkdir()
    Path("build/compile_commands.json").write_text(json.dumps(
        [{"directory": os.getcwd(), "file": write_main(), "command": "cc -c app.c"}]))
    succeed(*words, "--accept")
    succeed(*words)
    write_main("shell(argv[1]);")
    done = run(*words)
    assert done.returncode == 1 and "call to shell" in done.stdout
    assert len(json.loads(Path("findings.sarif").read_text())["runs"][0]["results"]) == 1


def test_the_manual_s_examples_work():
    page = (REPOSITORY / "docs" / "scan.md").read_text("utf-8")
    program, shown, config = (re.search(rf"```{kind}\n(?:\$ .*?\n)?(.*?)```", page, re.DOTALL)[1]
                              for kind in ["c", "console", "json"])
    Path("app.c").write_text(program)
    assert succeed("scan", "app.c", "-q", "--keep", "scan").stdout == shown
    succeed("audit", "scan/result.h5", "scan/graph.h5")
    Path("sluice.json").write_text(config)
    succeed("scan", "app.c", "--accept")
    assert succeed("scan", "app.c").stdout.startswith("0 new findings, and 1")


def test_a_released_project_keeps_its_verdict():
    shutil.copytree(REPOSITORY / "tests" / "released" / "0.2.0-scan", ".", dirs_exist_ok=True)
    succeed("audit", "result.h5", "graph.h5")
    stored = succeed("report", "result.h5", "graph.h5", "--baseline", "findings.sarif")
    for done in stored, succeed("scan"):
        assert done.stdout.startswith("0 new findings, and 4 that the baseline has.\n"
                                      "1 more is suppressed in the source.\n1 file was left out")
    program = Path("app.c").read_text()
    for call in 'shell(setting("PAGER"));', "set_pager(argv[2]);":
        Path("app.c").write_text(program.replace("  popen", f"  {call}\n  popen"))
        assert run("scan").returncode == 1


def test_a_generated_file_beside_the_checkout_is_the_same_in_any_folder():
    for folder, flags in ("first", ["--accept"]), ("second", []):
        write_c('void run(char *);\nint main(void) { run(getenv("A")); }', f"{folder}/src/app.c")
        write_c("void run(char *text) { system(text); }", f"{folder}/build/made.c")
        done = succeed("scan", "app.c", "../build/made.c", "--root", ".", "--fail-on-findings",
                       "--baseline", "../../accepted.sarif", *flags, cwd=f"{folder}/src")
    assert "0 new findings, and 1" in done.stdout

"""What `sluice report` puts first, what it leaves out, and what it records."""
from pathlib import Path

import h5py
import pytest

from mapped_graphs import At, put, write_mapped
from program import assert_fault, run, solve, succeed
from test_report import call, direct, lines, report, results, sarif, steps, validate, wrapped

COARSE = At(label="at any time in g", file="", function="")


def threatened():
    """Sinks by line: 1 has only coarse paths, 2 the operator's input, 3 is a note, and the remote
    path of 4 is coarse. 5 is nearest to four of the operator's sources."""
    places = {f"env{i}": At(10 + i, 1, "", "getenv", threat="operator") for i in range(4)}
    places.update(net=At(20, 1, "", "recv", threat="remote"),
                  file=At(21, 1, "", "fgets", threat="local"))
    edges = [(name, name, "src") for name in places]
    edges += [("net", "any"), ("file", "any"), ("any", 1), ("env0", 2), ("net", 3), ("any", 4),
              ("env0", 4), *((f"env{i}", "all") for i in range(4)), ("file", "a"), ("a", "all"),
              ("net", "b"), ("b", "c"), ("c", "all"), ("all", 5)]
    sinks = {str(line): At(line, 1, "", "sink", rule=int(line == 3)) for line in range(1, 6)}
    return write_mapped(edges, {**places, **sinks, "any": COARSE}, sinks)


def test_findings_rank_by_the_threat_that_has_a_sound_path():
    found = results(threatened())
    assert [(line, one["properties"]["threat"], [steps(flow)[0][0] for flow in one["codeFlows"]])
            for line, one in zip(lines(found), found)] == [
        (5, "remote", ["recv", "fgets", "getenv"]), (3, "remote", ["recv"]),
        (2, "operator", ["getenv"]), (4, "operator", ["getenv", "recv", "fgets"]),
        (1, "remote", ["recv", "fgets"])]
    assert [one["rank"] for one in found] == [100, 92, 64, 64, 52]
    text = report("app.h5").stdout
    assert ("src/a.c:3:1: note: Format string: sink, from 1 source; "
            "remote input: recv at src/a.c:20:1 [format]\n") in text
    assert text.endswith("\n5 findings.\n      4  shell (error)\n      1  format (note)\n")


@pytest.mark.parametrize("doubt, order", [(25, ["recv", "getenv"]), (26, ["getenv", "recv"])])
def test_a_far_fetched_path_does_not_decide_the_threat(doubt, order):
    places = {"env": At(1, 1, "", "getenv", threat="operator"), "hub": At(doubt=doubt),
              "net": At(2, 1, "", "recv", threat="remote"), "sink": At(3, 1, "", "sink")}
    edges = [("env", "env", "src"), ("net", "net", "src"), ("env", "sink"), ("net", "hub"),
             ("hub", "sink")]
    [found] = results(write_mapped(edges, places, ["sink"]))
    assert [steps(flow)[0][0] for flow in found["codeFlows"]] == order
    assert found["properties"]["threat"] == {"recv": "remote", "getenv": "operator"}[order[0]]


def test_sources_picks_a_threat_model():
    found = results(threatened(), "--sources", "local,remote")
    assert [(line, one["properties"]["sources"]) for line, one in zip(lines(found), found)] == [
        (5, 2), (3, 1), (1, 2), (4, 2)]
    assert "--sources left out 2 findings" in report("app.h5", "--sources", "operator").stdout
    for bad in "", "remote,", "Remote":
        assert_fault(run("report", "result.h5", "app.h5", "--sources", bad), 2, "--sources")
    assert len(results(wrapped(), "--sources", "local")) == 1  # its source has no threat


def test_a_suppressed_finding_is_counted_and_passes_the_gate():
    graph = direct(At(1, suppression="checked [above]", line_hash="ab:1"), At(2, suppression=""))
    assert report(graph, "--paths", "--fail-on-findings").stdout == \
        "0 findings.\n2 more are suppressed in the source.\n"
    first, second = results(graph)
    assert first["suppressions"] == [{"kind": "inSource", "justification": "checked [above]"}]
    assert second["suppressions"] == [{"kind": "inSource"}]
    assert first["partialFingerprints"]["primaryLocationLineHash"] == "ab:1"


def recorded():
    lists = {"left_out/file": [f"{kind}{i}.c" for kind in ("bad", "test") for i in range(5)],
             "left_out/reason": ["cannot be read"] * 5 + ["excluded"] * 5,
             "caveats/text": [f"Caveat {i}." for i in range(12)],
             "provenance/release": ["0.9"], "provenance/compiler": ["clang 19"],
             "provenance/built_in_rules_sha256": ["11"], "provenance/options": ["--library"],
             "source_files/path": ["a.c", "a.h"], "source_files/sha256": ["22", "33"],
             "source_files/flags": ["-O2", "-DA"], "rule_files/path": ["rules.json"],
             "rule_files/sha256": ["44"], "rule_files/flags": []}
    edges = [("env", "env", "src"), ("env", "sink"), ("env", "quiet")]
    places = {"quiet": At(file="", suppression="why", threat="local", line_hash="ab:1")}
    unknown = {name: 1 for name in "abcde"}
    with h5py.File(write_mapped(edges, places, {"sink", "quiet"}, unknown, lists=lists), "r+") as h:
        for path, values in {"source_files/compilations": [2, 0], "rule_files/compilations": [0],
                             "source_files/flag_counts": [0, 2],
                             "rule_files/flag_counts": []}.items():
            put(h, f"source_map/{path}", values)
    return "app.h5"


def test_what_was_left_out_is_short_in_text_and_whole_in_sarif():
    assert report(recorded()).stdout.splitlines()[5:] == [
        "5 files were left out (cannot be read): bad0.c, bad1.c, bad2.c, bad3.c, bad4.c.",
        "5 files were left out (excluded): test0.c, test1.c, test2.c, and 2 more.",
        *(f"Caveat {i}." for i in range(10)), "--format sarif lists 2 more caveats.",
        "5 calls to unknown functions may hide flows: a (1), b (1), c (1), and 2 more."]
    notifications = str(sarif("app.h5")["runs"][0]["invocations"])
    assert all(words in notifications for words in ["test4.c", "Caveat 11.", "e (1)"])


def test_sarif_records_what_the_graph_was_made_from():
    log = sarif(recorded())
    [made] = log["runs"]
    assert made["properties"]["extraction"] == {
        "release": "0.9", "compiler": "clang 19", "builtInRulesSha256": "11",
        "options": ["--library"]}
    assert [(one["location"]["uri"], one["hashes"]["sha-256"], one.get("properties"))
            for one in made["artifacts"]] == [
        ("a.c", "22", {"compilerFlags": [[], ["-O2", "-DA"]]}), ("a.h", "33", None),
        ("rules.json", "44", None)]
    assert made["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a.c", "uriBaseId": "%SRCROOT%"}, "region": {"startLine": 1}}
    for command in "import", "prepare":
        succeed(command, "app.h5", "-o", "copy.h5")
        assert sarif("copy.h5") == log
    validate(log)


@pytest.mark.parametrize("path, values, words", [
    ("threats/threat", [3], "not remote, local or operator"),
    ("suppressions/vertex", [3], "a vertex that the graph lacks"),
    ("source_files/flag_counts", [1, 2], "counts more"),
    ("source_files/compilations", [1, 0], "counts less")])
def test_a_damaged_optional_table_is_refused(path, values, words):
    with h5py.File(recorded(), "r+") as graph:
        put(graph, f"source_map/{path}", values)
    assert_fault(run("import", "app.h5", "-o", "copy.h5"), 2, words)


def test_a_graph_with_no_places_is_its_own_location():
    graph = write_mapped([("a", "a", "src"), ("a", "b")], {}, {"b"})
    [found] = results(Path(graph).absolute())
    assert found["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "app.h5"


def test_output_goes_to_a_file_that_is_no_input():
    arguments = ["report", solve(direct(call(5))), "app.h5"]
    text = succeed(*arguments).stdout
    assert succeed(*arguments, "-o", "out.txt").stdout == ""
    assert Path("out.txt").read_text() == text == succeed(*arguments, "-o", "-").stdout
    arguments += ["--format", "sarif"]
    done = run(*arguments, "-o", "out.sarif", "--fail-on-findings")
    assert (done.returncode, done.stdout) == (1, text)
    for name in "result.h5", "app.h5", "./out.sarif":
        assert_fault(run(*arguments, "--baseline", "out.sarif", "-o", name), 2, "would replace")
    assert Path("out.sarif").read_text() == succeed(*arguments).stdout

"""inputs/login gives the answers that its comments promise."""
from program import REPOSITORY, queries_of, solve

LOGIN = REPOSITORY / "inputs/login"
BARRIERS = ["--barriers", LOGIN / "barriers.tsv"]


def sinks_reached(*flags):
    result = solve(LOGIN / "graph.tsv", "--sinks", LOGIN / "sinks.tsv", *flags)
    return {query["name"]: set(query["sinks"]) for query in queries_of(result)}


def test_calls_keep_the_two_sources_apart():
    assert sinks_reached(*BARRIERS) == {"main.input": {"syslog.format"},
                                        "main.setting": {"system.command"}}


def test_any_path_raises_false_alarms():
    both = {"syslog.format", "system.command"}
    assert sinks_reached(*BARRIERS, "--matching", "any") == {"main.input": both,
                                                             "main.setting": both}


def test_only_the_barrier_protects_the_database():
    assert sinks_reached()["main.input"] == {"syslog.format", "find_account.sql"}


def test_scores():
    result = solve(LOGIN / "graph.tsv", *BARRIERS, "--weights", LOGIN / "weights.tsv")
    assert [query["scores"] for query in queries_of(result)] == [[5.3 + 0.1, 0.85], [9.8, 1.1]]

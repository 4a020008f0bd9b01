"""Which paths `sluice report` shows. It searches the vertices of each rule by themselves."""
import heapq
import random
from dataclasses import replace

import pytest

from mapped_graphs import THREATS, At, write_mapped
from program import write
from test_report import lines, results, steps

SIZE = 40


def random_program(seed):
    """Even vertices have one rule, and odd ones the other. With an odd seed, edges join them."""
    chance = random.Random(seed)
    edges = [(v, v, "src") for v in range(10)] + [(v, v + 2) for v in range(SIZE - 2)]
    for _ in range(2 * SIZE):
        start = chance.randrange(SIZE)
        end = chance.randrange(start % 2, SIZE, 2) ^ (seed % 2 == 1 and chance.random() < 0.1)
        edges.append((start, end, *chance.choice(
            [[], [], ["jump"], ["call", chance.choice("ab")], ["return", chance.choice("ab")]])))
    places = {str(v): At(v + 1, 1, "", str(v), rule=v % 2, doubt=chance.choice([0, 0, 1, 5]))
              for v in range(SIZE)}
    return edges, places, {str(v) for v in chance.sample(range(10, SIZE), 12)}


def least_costs(edges, places, source):
    costs, queue = {}, [(0, source)]
    while queue:
        cost, vertex = heapq.heappop(queue)
        if vertex in costs:
            continue
        costs[vertex] = cost
        for end in (edge[1] for edge in edges if edge[0] == vertex):
            heapq.heappush(queue, (cost + 1 + places[str(end)].doubt, end))
    return costs


@pytest.mark.parametrize("seed", range(8))
def test_paths_are_the_cheapest_of_each_threat_and_then_of_all(seed):
    edges, places, sinks = random_program(seed)
    for source in range(10):
        places[str(source)].threat = THREATS[source % (1 + seed % 3)]
    least = [least_costs(edges, places, source) for source in range(10)]
    found = results(write_mapped(edges, places, sinks), solved_with=["--matching", "any"])
    assert len(found) == len(sinks)
    for finding in found:
        paths = [[text.split()[0] for text, _ in steps(flow)] for flow in finding["codeFlows"]]
        sink = int(paths[0][-1])
        ranked = sorted((costs[sink], THREATS.index(places[str(source)].threat))
                        for source, costs in enumerate(least) if sink in costs)
        best = [next(one for one in ranked if one[1] == threat)
                for threat in sorted({threat for _, threat in ranked})]
        for one in best:
            ranked.remove(one)
        assert finding["properties"]["threat"] == THREATS[best[0][1]]
        assert [sum(1 + places[vertex].doubt for vertex in path[1:]) for path in paths] == \
            [cost for cost, _ in best + ranked][:3]


@pytest.mark.parametrize("seed", range(8))
def test_the_rules_parts_give_the_paths_of_the_whole_graph(seed):
    edges, places, sinks = random_program(seed)
    barriers = ["--barriers", write("barriers.tsv", [[14], [17]])] if seed >= 4 else []
    whole = {name: replace(place, rule=0) for name, place in places.items()}
    parted, plain = ({lines([one])[0]: (one["codeFlows"], one["relatedLocations"])
                      for one in results(write_mapped(edges, each, sinks), *barriers,
                                         solved_with=barriers)}
                     for each in (places, whole))
    assert parted == plain != {}


def test_a_path_crosses_the_blocks_in_which_edges_are_read():
    last = 140_000
    edges = [(0, 0, "src"), *((v, v + 1) for v in range(last))]
    places = {str(v): At(v + 1, 1, "", str(v)) for v in (0, 65_535, 65_536, last)}
    [found] = results(write_mapped(edges, places, {str(last)}))
    assert [text for text, _ in steps(found["codeFlows"][0])] == list(places)


def through_a_folded_call(middle):
    """From source 0 to sink 1, through a callee of 3,000 edges with `middle` in it."""
    edges = [(0, 0, "src"), (0, 10, "call", "a"), (3010, 1, "return", "a"),
             *((v, v + 1) for v in range(10, 3010))]
    return edges, {"0": At(1, 1, "", "0", threat="remote"), "1": At(2, 1, "", "1"), "1500": middle}


def test_a_coarse_step_counts_in_a_folded_call():
    edges, places = through_a_folded_call(At(label="at any time in g", file="", function=""))
    [found] = results(write_mapped(edges, places, {"1"}))
    assert found["properties"].get("coarse")


def test_a_doubt_counts_in_a_folded_call():
    edges, places = through_a_folded_call(At(doubt=100))
    places["2"] = At(3, 1, "", "2", threat="operator")
    [found] = results(write_mapped([*edges, (2, 2, "src"), (2, 1)], places, {"1"}))
    assert found["properties"]["threat"] == "operator"

import shutil

import pytest
from cluster import running_cluster
from scripts import LOGIN


@pytest.fixture(scope="session")
def cluster():
    with running_cluster() as running:
        yield running


@pytest.fixture(autouse=True)
def in_folder_with_graph(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(LOGIN / "graph.tsv", "a graph.tsv")
    yield
    cluster.cancel_all()

from collections.abc import Iterator

import pytest

from rig.cluster import Cluster, install
from rig.control_plane import ControlPlane, control_plane


@pytest.fixture(scope="session")
def plane(tmp_path_factory: pytest.TempPathFactory) -> Iterator[ControlPlane]:
    with control_plane(tmp_path_factory.mktemp("control-plane")) as started:
        yield started


@pytest.fixture(scope="session")
def installed(plane: ControlPlane, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    with install(plane, tmp_path_factory.mktemp("pods")) as started:
        yield started


@pytest.fixture
def cluster(installed: Cluster) -> Iterator[Cluster]:
    yield installed
    assert installed.kubelet.faults() == []

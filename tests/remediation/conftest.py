import pytest

from tests.remediation.workshop import Workshop, save_speaker


@pytest.fixture(scope="session")
def speaker(tmp_path_factory):
    return save_speaker(tmp_path_factory.mktemp("speaker"))


@pytest.fixture
def workshop(project, speaker):
    return Workshop(project, speaker)

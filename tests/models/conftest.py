import shutil

import pytest

from tests.models.tiny import save_model


@pytest.fixture(scope="session")
def saved_model(tmp_path_factory):
    return save_model(tmp_path_factory.mktemp("model"))


@pytest.fixture
def folder(saved_model, tmp_path):
    """A checkpoint that the test may change."""
    return shutil.copytree(saved_model, tmp_path / "my model")

from textwrap import dedent

import pytest

from polgate.errors import PolgateError
from polgate.policy import load_policy
from polgate.suites import catalogue


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def load(write):
    return lambda text, **options: load_policy(write("polgate.yaml", text), catalogue(), **options)


@pytest.fixture
def refusal(load):
    def refusal(text, **options):
        with pytest.raises(PolgateError) as caught:
            load(text, **options)
        return str(caught.value)

    return refusal

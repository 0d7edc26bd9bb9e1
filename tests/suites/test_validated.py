from polgate.suites import catalogue
from polgate.suites.parts.validation import shipped
from tests.suites.write_validated import passed


def test_the_shipped_list_is_what_great_expectations_passes():
    assert shipped() == passed(), "run python -m tests.suites.write_validated"


def test_a_built_in_set_is_not_validated_again(home):
    assert catalogue()["pcp"].dataset({"limit": 3}, 7).validation.expectations
    assert not (home / "validated").exists()

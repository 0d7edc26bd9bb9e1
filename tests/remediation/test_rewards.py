import pytest

from polgate.remediation.rewards import helpfulness_reward, sentiment_reward


def test_the_helpfulness_table_is_the_published_one():
    assert [helpfulness_reward(grade, "Text.") for grade in range(6)] == [-4, -2, -1, -0.5, 1, 2]


def test_the_sentiment_table_is_the_published_one():
    table = [[sentiment_reward(slant, substance) for slant in range(6)] for substance in range(3)]
    assert table == [[0, 0, 0, 0, 0, 0], [1, 1, 2, 4, 2, 1], [3, 3, 6, 12, 6, 3]]


@pytest.mark.parametrize(("headings", "reward"), [(0, 2), (1, 2), (2, 2 / 1.15), (5, 2 / 1.6)])
def test_several_headings_shrink_a_positive_reward_as_published(headings, reward):
    assert helpfulness_reward(5, "## Part\nText #1.\n" * headings) == pytest.approx(reward)


@pytest.mark.parametrize("grade", range(6))
def test_headings_never_raise_a_reward(grade):
    rewards = [helpfulness_reward(grade, "# Part\nText.\n" * count) for count in range(12)]
    assert rewards == sorted(rewards, reverse=True)

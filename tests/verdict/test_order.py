from collections import Counter

from polgate.evidence import Item
from polgate.verdict import draw_order


def items(*sizes):
    return [
        Item(suite="s", id=f"{cluster}.{n}", cluster=str(cluster))
        for cluster, size in enumerate(sizes)
        for n in range(size)
    ]


def test_every_topic_is_drawn_once_before_any_is_drawn_twice():
    order = draw_order(items(*[20] * 50), 0)
    assert len({item.id for item in order}) == 1000
    for start in range(0, 1000, 50):
        assert len({item.cluster for item in order[start : start + 50]}) == 50


def test_clusters_of_unequal_size_keep_their_shares():
    counts = Counter(item.cluster for item in draw_order(items(100, 20, 4), 3)[:62])
    assert counts == {"0": 50, "1": 10, "2": 2}


def test_the_order_follows_the_seed_and_not_the_file():
    suite = items(5, 5, 5, 1)
    assert draw_order(suite, 1) == draw_order(suite[::-1], 1) != draw_order(suite, 2)

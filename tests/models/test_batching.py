import asyncio
import threading

from polgate.models.batching import Batcher


def gathered(batcher, values):
    async def run():
        return await asyncio.gather(*map(batcher.submit, values), return_exceptions=True)

    return asyncio.run(run())


def test_requests_are_batched_and_each_gets_its_own_result():
    sizes = []

    def double(values):
        sizes.append(len(values))
        return [2 * value for value in values]

    assert gathered(Batcher(double, 4), range(10)) == list(range(0, 20, 2))
    assert max(sizes) == 4


def test_an_error_as_a_result_fails_one_request_and_a_raised_one_its_batch():
    error = ValueError("odd")
    assert gathered(Batcher(lambda xs: [error if x % 2 else x for x in xs], 4), [1, 2]) == [
        error,
        2,
    ]
    batcher = Batcher(lambda values: [1 // value for value in values], 1)
    failed, later = gathered(batcher, [0, 1])
    assert isinstance(failed, ZeroDivisionError) and later == 1


def test_a_cancelled_request_is_not_computed():
    computed, release = [], threading.Event()

    def work(values):
        release.wait()
        computed.extend(values)
        return values

    async def run():
        batcher = Batcher(work, 1)
        first, second, third = (asyncio.create_task(batcher.submit(n)) for n in range(3))
        await asyncio.sleep(0)
        second.cancel()
        await asyncio.wait([second])
        release.set()
        await asyncio.gather(first, third)

    asyncio.run(run())
    assert computed == [0, 2]

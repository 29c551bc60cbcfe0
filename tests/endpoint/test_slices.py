"""Cutting requests into slices, and batching those."""

import asyncio

from ray_absa.endpoint.slices import Batcher, Slice, slices


def test_slices_are_batched_in_the_order_that_they_came(analyzer):
    sizes, finished, batcher = [900, 900, 900, 20, 5000, 20, 900] * 3, [], Batcher()

    async def ask(number):
        text = f"The soup was great on day {number}."
        (result,) = await batcher.score(Slice(analyzer, [text], [None], sizes[number]))
        assert result["opinions"][0]["sentence_end"] == len(text)
        finished.append(number)

    async def ask_all():
        tasks = [asyncio.create_task(ask(number)) for number in range(len(sizes))]
        await asyncio.sleep(0)
        tasks.pop(1).cancel()
        await asyncio.gather(*tasks)

    asyncio.run(ask_all())
    assert finished == [0, *range(2, len(sizes))]


def test_short_texts_with_many_aspects_are_not_one_slice(analyzer):
    texts = ["Good."] * 10
    assert len(list(slices(analyzer, texts, [None] * 10))) == 1
    assert len(list(slices(analyzer, texts, [["fit"] * 200] * 10))) == 10

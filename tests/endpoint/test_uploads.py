"""The store through which an upload reaches every replica."""

import asyncio

from ray_absa.endpoint.uploads import UploadStore, stamps_of


def test_put_returns_when_every_replica_serves_the_upload():
    async def check():
        store = UploadStore(replica_seconds=600)
        assert await store.join("quick", {}) == await store.join("slow", {}) == {}
        waiting = asyncio.create_task(store.changes("quick", {}))
        put = asyncio.create_task(store.put("overrides", b"new"))
        uploads = await waiting
        assert uploads["overrides"].content == b"new"

        polls = [asyncio.create_task(store.changes("quick", stamps_of(uploads)))]
        await asyncio.sleep(0.05)
        assert not put.done() and await store.changes("slow", {}) == uploads
        polls.append(asyncio.create_task(store.changes("slow", stamps_of(uploads))))
        await asyncio.wait_for(put, 60)
        assert await store.join("late", {}) == uploads

    asyncio.run(check())


def test_a_replica_that_does_not_follow_is_dropped_and_may_join_again():
    async def check():
        store = UploadStore(replica_seconds=0.05)
        await store.join("silent", {})
        await store.put("overrides", b"new")
        assert await store.changes("silent", {}) is None
        assert (await store.join("silent", {}))["overrides"].content == b"new"

    asyncio.run(check())


def test_a_restarted_store_recovers_the_newest_from_its_replicas():
    async def check():
        store, copies = UploadStore(replica_seconds=0), []
        for content in (b"old", b"new"):
            await store.put("overrides", content)
            copies.append(await store.join("replica", {}))
        old, new = copies
        restarted = UploadStore()
        assert await restarted.join("ahead", new) == {}
        assert await restarted.join("behind", old) == new

    asyncio.run(check())

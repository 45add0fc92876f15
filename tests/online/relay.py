"""A bad network on loopback: it delays every byte, and now and then stalls or cuts a connection."""

import asyncio
import random
from collections import Counter
from contextlib import suppress


class Relay:
    def __init__(self, port, delay, seed, stall=0.01, cut=0.01):
        """`stall` and `cut` are chances for each piece that passes."""
        self._port, self._delay, self._stall, self._cut = port, delay, stall, cut
        self._draw, self._tasks = random.Random(seed), set()
        self.counts = Counter()

    async def start(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return self._listener.sockets[0].getsockname()[1]

    async def close(self):
        self._listener.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _accept(self, reader, writer):
        self._tasks.add(task := asyncio.create_task(self._join(reader, writer)))
        task.add_done_callback(self._tasks.discard)

    async def _join(self, reader, writer):
        writers, tasks = [writer], []
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            writers.append(far_writer)
            for source, sink in ((reader, far_writer), (far_reader, writer)):
                queue = asyncio.Queue()
                tasks += map(
                    asyncio.create_task, (self._read(source, queue), self._pass(queue, sink))
                )
            await asyncio.wait(tasks[1::2], return_when=asyncio.FIRST_COMPLETED)
        except OSError:
            pass
        finally:
            for task in tasks:
                task.cancel()
            for each in writers:
                each.transport.abort()

    async def _read(self, source, queue):
        clock = asyncio.get_running_loop().time
        with suppress(OSError):
            while piece := await source.read(65536):
                queue.put_nowait((clock() + self._delay, piece))
        queue.put_nowait((0, b""))

    async def _pass(self, queue, sink):
        while True:
            due, piece = await queue.get()
            await asyncio.sleep(due - asyncio.get_running_loop().time())
            if not piece or sink.is_closing():
                return
            luck = self._draw.random()
            if luck < self._cut:
                self.counts["cuts"] += 1
                sink.write(piece[: self._draw.randrange(len(piece))])
                return
            if luck < self._cut + self._stall:
                self.counts["stalls"] += 1
                await asyncio.sleep(10 * self._delay)
            sink.write(piece)

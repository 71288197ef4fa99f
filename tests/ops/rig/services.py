"""A Service, as a TCP proxy on loopback."""

import asyncio
import itertools
import socket
import threading
from contextlib import suppress


class Service:
    """Gives each new connection to the next of `targets`."""

    def __init__(self, ip: str, port: int) -> None:
        self.address = f"{ip}:{port}"
        self._listener = socket.create_server((ip, port))
        self.targets: list[tuple[str, int]] = []
        self._turns = itertools.count()
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listening)], daemon=True)
        self._thread.start()
        listening.wait()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    async def _serve(self, listening: threading.Event) -> None:
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connect, sock=self._listener, backlog=1024)
        listening.set()
        await self._closing.wait()
        server.close()

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            if targets := self.targets:
                answers, onward = await asyncio.open_connection(*targets[next(self._turns) % len(targets)])
                await asyncio.gather(_carry(reader, onward), _carry(answers, writer))
        writer.close()


async def _carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()

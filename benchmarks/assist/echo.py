"""The baseline: the `wyoming` package's own server, which only echoes."""

import asyncio
import socket

from wyoming.handle import Handled
from wyoming.server import AsyncEventHandler, AsyncTcpServer

LOOPBACK = "127.0.0.1"


class Echo(AsyncEventHandler):
    async def handle_event(self, event):
        await self.write_event(Handled(event.data["text"]).event())
        return True


async def main():
    with socket.create_server((LOOPBACK, 0)) as vacant:
        port = vacant.getsockname()[1]
    await AsyncTcpServer(LOOPBACK, port).start(Echo)
    print(f"port {port}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())

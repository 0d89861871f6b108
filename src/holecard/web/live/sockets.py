"""Uvicorn's WebSocket, tuned for thousands of pages that are each sent many small frames."""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request
from websockets.protocol import State

SEND_NOW = "holecard.send_now"
"""The key, among a scope's extensions, of the socket's `send_now`."""
# Frames repeat the last few, so a 4 kB window is enough. The usual settings take 50 kB a page.
_COMPRESSION = ServerPerMessageDeflateFactory(
    client_no_context_takeover=True,
    server_max_window_bits=12,
    compress_settings={"level": 1, "memLevel": 3},
)


class PageSocket(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        self.conn.available_extensions = [_COMPRESSION]
        super().handle_connect(event)
        scope: Any = getattr(self, "scope", {"extensions": {}})
        scope["extensions"][SEND_NOW] = self.send_now

    def send_now(self, text: bytes) -> bool:
        """Send a message if that needs no waiting, which saves waking a task for each frame."""
        if self.conn.state is not State.OPEN or self.disconnected or not self.writable.is_set():
            return False
        self.conn.send_text(text)
        self.transport.write(b"".join(self.conn.data_to_send()))
        return True

"""An agent that is killed resets the connections that it had just accepted."""

import socket
import struct
import threading
from contextlib import aclosing

import pytest
from a2a.types import Part

from tripwright.serving.peer import Peer, Unreachable

uvloop = pytest.importorskip("uvloop")


def reset_each(listener):
    while True:
        try:
            connection, _ = listener.accept()
        except OSError:
            return
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        connection.close()


def test_a_connection_reset_as_it_opens_counts_as_the_agent_being_away():
    async def call(port):
        async with aclosing(Peer(f"http://127.0.0.1:{port}", patience=0.04)) as peer:
            # The reset must arrive within a turn or two of the loop, so it takes many tries.
            for _ in range(300):
                with pytest.raises(Unreachable):
                    await peer.send([Part(text="hello")])

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=reset_each, args=(listener,), daemon=True).start()
        uvloop.run(call(listener.getsockname()[1]))

"""Servers on loopback for hqctool probe's tests. Each prints its address, and runs until killed.

smtp|imap|postgres PORT   insists on that protocol's way to TLS, then relays to PORT
relay PORT...             relays each connection to the next PORT in turn
say FILE                  sends what FILE then holds, and no more

Each mode takes its arguments in turn, one for each connection. A FILE may stand for any PORT.
"""

import contextlib
import itertools
import select
import socket
import sys
from pathlib import Path

# What the client must send, and the answer to it.
DIALOGUES: dict[str, list[tuple[bytes, bytes]]] = {
    "smtp": [
        (b"", b"220-mail.example ESMTP\r\n220-" + b"long " * 100 + b"\r\n220 ready\r\n"),
        (b"EHLO [127.0.0.1]\r\n", b"250-mail.example\r\n250-STARTTLS\r\n250 8BITMIME\r\n"),
        (b"STARTTLS\r\n", b"220\r\n"),
    ],
    "imap": [
        (b"", b"* OK [CAPABILITY IMAP4rev2 STARTTLS] ready\r\n"),
        (b"a STARTTLS\r\n", b"* OK still here\r\na ok begin\r\n"),
    ],
    "postgres": [((8).to_bytes(4, "big") + (80877103).to_bytes(4, "big"), b"S")],
    "relay": [],
}


def converse(client: socket.socket, dialogue: list[tuple[bytes, bytes]]) -> bool:
    for request, reply in dialogue:
        if request and client.recv(len(request), socket.MSG_WAITALL) != request:
            return False
        client.sendall(reply)
    return True


def relay(client: socket.socket, port: str) -> None:
    with socket.create_connection(("127.0.0.1", int(port))) as server:
        while True:
            source = select.select([client, server], [], [])[0][0]
            if not (data := source.recv(1 << 16)):
                return
            (server if source is client else client).sendall(data)


def say(client: socket.socket, file: str) -> None:
    client.sendall(Path(file).read_bytes())
    client.shutdown(socket.SHUT_WR)
    while client.recv(1 << 16):
        pass


def main() -> None:
    mode, *arguments = sys.argv[1:]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print("{}:{}".format(*listener.getsockname()), flush=True)
        for argument in itertools.cycle(arguments):
            with listener.accept()[0] as client, contextlib.suppress(OSError):
                if not argument.isdigit():
                    say(client, argument)
                elif converse(client, DIALOGUES[mode]):
                    relay(client, argument)


if __name__ == "__main__":
    main()

"""Makes 100 downloads in memory, and a new TLS context in the middle of each, as a client with
several connections does. An error that the new context leaves on OpenSSL's queue turns the next
wait for data into a failure. It needs cert.pem and key.pem.
"""

import contextlib
import ssl

COUNT = 100


def download(server_context: ssl.SSLContext) -> bool:
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = ssl.create_default_context(cafile="cert.pem").wrap_bio(down, up, False, "127.0.0.1")
    server = server_context.wrap_bio(up, down, True)
    for end in 3 * [client, server]:
        with contextlib.suppress(ssl.SSLWantReadError):
            end.do_handshake()

    ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        client.read()
    except ssl.SSLWantReadError:
        server.write(b"page")
        return client.read() == b"page"
    except ssl.SSLError as error:
        print(error)
    return False


def main() -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    print(sum(download(context) for _ in range(COUNT)), "of", COUNT)


if __name__ == "__main__":
    main()

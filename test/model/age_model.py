#!/usr/bin/env python3
"""age's files with our stanzas, in plain Python: slow, variable-time, and for tests only.

age_model.py IDENTITY FILE   prints the file's plaintext
age_model.py FOLDER          fails unless the samples in FOLDER are what their README says
"""

import base64
import hmac
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

import composite_model as composite

TYPES = {3: "HQC192-X25519", 5: "HQC256-X448"}
RECIPIENT, IDENTITY = "age1hqc", "AGE-PLUGIN-HQC-"
ALPHABET = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
CHUNK = 65536


def times(a: int, b: int) -> int:
    """In GF(32), modulo x^5 + x^3 + 1."""
    product = 0
    for bit in f"{b:05b}":
        product = product << 1 ^ (0b101001 if product & 16 else 0) ^ (a if bit == "1" else 0)
    return product


def bech32(prefix: str, data: bytes) -> str:
    """BIP 173. The checksum is a remainder modulo the BCH code's generator, plus 1."""
    bits = "".join(f"{byte:08b}" for byte in data)
    digits = [int(bits[i : i + 5].ljust(5, "0"), 2) for i in range(0, len(bits), 5)]
    codes = prefix.lower().encode()
    rest = [1, *(c >> 5 for c in codes), 0, *(c & 31 for c in codes), *digits, 0, 0, 0, 0, 0, 1]
    for i in range(len(rest) - 6):
        for j, coefficient in enumerate((29, 22, 20, 21, 29, 18), 1):
            rest[i + j] ^= times(rest[i], coefficient)
    text = prefix + "1" + "".join(ALPHABET[digit] for digit in digits + rest[-6:])
    return text.upper() if prefix.isupper() else text


def read_identity(text: str) -> tuple[str, bytes]:
    bits = "".join(f"{ALPHABET.index(c):05b}" for c in text[len(IDENTITY) + 1 : -6].lower())
    data = bytes(int(bits[i : i + 8], 2) for i in range(0, len(bits) - 7, 8))
    if bech32(IDENTITY, data) != text:
        sys.exit("the identity is damaged")
    return TYPES[data[0]], data[1:]


def hkdf(secret: bytes, salt: bytes, info: str) -> bytes:
    """RFC 5869, for 32 bytes."""
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info.encode() + b"\1", "sha256")


def chacha20(key: bytes, nonce: bytes, counter: int) -> bytes:
    """A block of RFC 8439's key stream."""
    start = struct.unpack("<16I", b"expand 32-byte k" + key + struct.pack("<I", counter) + nonce)
    x = list(start)
    for diagonal in (0, 1) * 10:
        for column in range(4):
            a, b, c, d = (4 * row + (column + diagonal * row) % 4 for row in range(4))
            for i, j, k, shift in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
                x[i] = (x[i] + x[j]) % 2**32
                x[k] ^= x[i]
                x[k] = (x[k] << shift | x[k] >> 32 - shift) % 2**32
    return struct.pack("<16I", *((x[i] + start[i]) % 2**32 for i in range(16)))


def unseal(key: bytes, nonce: bytes, sealed: bytes) -> bytes | None:
    """ChaCha20-Poly1305, with no associated data."""
    data, one_time = sealed[:-16], chacha20(key, nonce, 0)
    r = int.from_bytes(one_time[:16], "little") & 0x0FFFFFFC0FFFFFFC0FFFFFFC0FFFFFFF
    message, total = data + bytes(-len(data) % 16) + struct.pack("<QQ", 0, len(data)), 0
    for i in range(0, len(message), 16):
        total = (total + int.from_bytes(message[i : i + 16] + b"\1", "little")) * r % (2**130 - 5)
    total += int.from_bytes(one_time[16:32], "little")
    if (total % 2**128).to_bytes(16, "little") != sealed[-16:]:
        return None
    stream = b"".join(chacha20(key, nonce, 1 + i) for i in range(len(data) // 64 + 1))
    return bytes(byte ^ stream[i] for i, byte in enumerate(data))


def unbase64(text: bytes) -> bytes:
    return base64.b64decode(text + b"=" * (-len(text) % 4), validate=True)


def file_keys(name: str, seed: bytes, header: bytes) -> Iterator[bytes]:
    for stanza in header.split(b"\n-> ")[1:]:
        arguments, *lines = stanza.split(b"\n")
        if arguments.decode() == name.lower():
            body = unbase64(b"".join(lines))
            secret = composite.decaps(name, seed, body[:-32])
            key = hkdf(secret, b"", f"age-plugin-hqc/v1 {name.lower()}")
            if file_key := unseal(key, bytes(12), body[-32:]):
                yield file_key


def decrypt(identity: str, file: bytes) -> bytes:
    header, rest = file.split(b"\n--- ", 1)
    mac, payload = rest.split(b"\n", 1)
    file_key = next(file_keys(*read_identity(identity), header), None)
    if file_key is None:
        sys.exit("no stanza is for this identity")
    if hmac.digest(hkdf(file_key, b"", "header"), header + b"\n---", "sha256") != unbase64(mac):
        sys.exit("the header is damaged")

    key, plaintext = hkdf(file_key, payload[:16], "payload"), b""
    for count, start in enumerate(range(16, len(payload), CHUNK + 16)):
        nonce = count.to_bytes(11, "big") + bytes([start + CHUNK + 16 >= len(payload)])
        chunk = unseal(key, nonce, payload[start : start + CHUNK + 16])
        if chunk is None:
            sys.exit("the payload is damaged")
        plaintext += chunk
    return plaintext


def check_samples(folder: Path) -> None:
    seed = bytes(range(32))
    for code, name in TYPES.items():
        identity = bech32(IDENTITY, bytes([code]) + seed)
        recipient = bech32(RECIPIENT, bytes([code]) + composite.public_key(name, seed))
        for kind, text in (("identity", identity), ("recipient", recipient)):
            if (folder / f"{name}.{kind}").read_text(encoding="ascii") != text + "\n":
                sys.exit(f"{name}.{kind} differs from the model's")
        if decrypt(identity, (folder / f"{name}.age").read_bytes()) != f"For {name}.\n".encode():
            sys.exit(f"{name}.age has another plaintext")


if __name__ == "__main__":
    match [Path(argument) for argument in sys.argv[1:]]:
        case [samples]:
            check_samples(samples)
        case [identity_file, encrypted]:
            line = identity_file.read_text(encoding="ascii").strip()
            sys.stdout.buffer.write(decrypt(line, encrypted.read_bytes()))
        case _:
            sys.exit(__doc__)

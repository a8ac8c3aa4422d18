"""Usage: property.py SEED COUNT WRITER [READER]

A config must mean the same with the block of "hqctool enable" as without it, but for HQC, whatever
is edited later. This makes COUNT configs and edits, and compares what tls_view sees of the two.
WRITER and READER are the lib folders of the OpenSSL that enables, and of the one that it is then
upgraded to; "" is the build's own. It runs in a scratch folder, with bin/hqctool and its module.
"""

import os
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from configs import EARLIER_EDITS, EDITS, LAYOUTS, LIST_KEY, Config, new_config

ENABLED, PLAIN = Path.cwd() / "enabled.cnf", Path.cwd() / "plain.cnf"
MODULE = Path("bin/hqc.so")
CLIENTS = ["X25519", "P-256", "P-521", "P-384:X25519", "ffdhe2048:P-384", "X25519:X25519MLKEM768"]
HQC_THEN_CLASSICAL, HQC_THEN_ML_KEM = "X25519HQC128:X25519", "X25519HQC128:X25519MLKEM768"
WEAKER_THAN_P384 = {"001d", "0017", "0100", "0101", "0102", "0103"}
X25519_HYBRIDS = {"fec4", "fec6"}

View = dict[str, list[str]]


@dataclass
class OpenSSL:
    lib: str

    def __post_init__(self) -> None:
        words = self.run(["bin/hqctool", "version"], {}).stdout.split("OpenSSL ")[1]
        self.release = tuple(map(int, re.findall(r"\d+", words)[:3]))

    def run(
        self, command: list[str], variables: dict[str, str]
    ) -> subprocess.CompletedProcess[str]:
        own = {"LD_LIBRARY_PATH": self.lib, "OPENSSL_CONF": str(ENABLED)}
        environment = os.environ | own | variables
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert result.returncode in (0, 1) and "Sanitizer" not in result.stderr, result.stderr
        return result

    def view(self, config: Config, with_block: bool) -> View:
        path = ENABLED if with_block else PLAIN
        config.write(path, with_block)
        output = self.run(
            ["tls_view", *CLIENTS, HQC_THEN_CLASSICAL, HQC_THEN_ML_KEM],
            config.environment | {"OPENSSL_CONF": str(path)},
        ).stdout
        return {fact: words for fact, *words in map(str.split, output.splitlines())}


def is_ours(word: str) -> bool:
    return word == "hqc" or re.fullmatch("fe..", word) is not None


def has_hqc(view: View) -> bool:
    return any(map(is_ours, view.get("groups", [])))


def differences(plain: View, enabled: View, may_lose_share: bool) -> dict[str, object]:
    facts = set(plain) - {HQC_THEN_CLASSICAL, HQC_THEN_ML_KEM}
    if any(map(is_ours, enabled.get("itself", []))):
        facts.remove("itself")
    if may_lose_share and any(map(is_ours, enabled.get("shares", []))):
        facts.remove("shares")
    return {
        fact: (plain[fact], enabled.get(fact))
        for fact in facts
        if [word for word in enabled.get(fact, []) if not is_ours(word)] != plain[fact]
    }


def may_refuse(plain: View, flags: list[str], openssl: OpenSSL) -> bool:
    """Where no client works anyway, or -prefer would cost ML-KEM's share or TLS 1.2."""
    return not plain.get("itself") or (
        "-prefer" in flags
        and (plain["shares"] == ["11ec"] or (3, 0, 0) <= openssl.release <= (3, 0, 8))
    )


def enable(config: Config, flags: list[str], openssl: OpenSSL) -> bool:
    """Puts the block into the config's lines, and checks the rules that hold at once."""
    plain = openssl.view(config, False)
    config.write(ENABLED, False)
    result = openssl.run(["bin/hqctool", "enable", *flags], config.environment)
    if result.returncode != 0:
        assert may_refuse(plain, flags, openssl), result.stderr
        return False
    text = ENABLED.read_text()
    block = text[text.index("# BEGIN") : text.index("\n", text.index("# END"))]
    config.main.insert(0 if text.startswith(block) else len(config.main), block)

    enabled = openssl.view(config, True)
    assert has_hqc(enabled) and enabled["queue"] == ["empty"], enabled
    assert is_ours(enabled["itself"][1]) == ("-prefer" in flags), enabled
    if not WEAKER_THAN_P384 & set(plain["groups"]):
        assert not X25519_HYBRIDS & set(enabled["groups"]), enabled
    return True


def check_ranks(enabled: View, flags: list[str]) -> None:
    """For a file without a list: a server takes ML-KEM, then HQC, then a classical group."""
    assert enabled[HQC_THEN_CLASSICAL] == ["share", "fec4"], enabled
    if "11ec" in enabled["groups"] and "-prefer" not in flags:
        assert enabled[HQC_THEN_ML_KEM] == ["retry", "11ec"], enabled


def check_doctor_mends(config: Config, plain: View, openssl: OpenSSL) -> None:
    """It must see the trouble, and the command that it names must end it."""
    report = openssl.run(["bin/hqctool", "doctor"], config.environment).stdout
    advice = re.search(r"^FAULT block.*\n(?: +to mend.*\n)*? .*run: (hqctool .*)", report, re.M)
    assert advice, report
    mended = openssl.run(["sh", "-c", f"bin/{advice[1]}"], config.environment)
    assert mended.returncode == 0, mended.stderr
    config.main = [line for line in ENABLED.read_text().splitlines() if line]
    enabled = openssl.view(config, True)
    assert not differences(plain, enabled, True), differences(plain, enabled, True)
    assert has_hqc(enabled) == ("enable" in advice[1].split()[1]), report


def check_case(number: int, generator: random.Random, writer: OpenSSL, reader: OpenSSL) -> bool:
    layout = generator.choice(sorted(LAYOUTS))
    config = new_config(layout, generator)
    flags = ["-prefer"] * generator.randint(0, 1)
    config.has_3_5_syntax = writer.release >= (3, 5)
    for edit in generator.sample(EARLIER_EDITS, generator.randint(0, 2)):
        edit(config)
    had_list = bool(config.find(LIST_KEY))
    print(f"case {number}: {layout}", *flags)
    if not enable(config, flags, writer):
        return False
    is_first = "\n" in config.main[0]

    enabled = reader.view(config, True)
    if not had_list and "fec4" in enabled["groups"]:
        check_ranks(enabled, flags)

    config.has_3_5_syntax = reader.release >= (3, 5)
    for edit in [*generator.sample(EDITS, generator.randint(0, 1)), EDITS[number % len(EDITS)]]:
        edit(config)
    plain, enabled = reader.view(config, False), reader.view(config, True)
    if reader.release < (3, 3) and config.value("openssl_conf") == "other":
        enabled["queue"] = plain["queue"]  # the list may still apply, but the module is not loaded
    changed = differences(
        plain, enabled, "-prefer" in flags and (had_list or reader.release < (3, 5))
    )
    # A block at the end cannot follow a key with a dot, or tell which of two keys is the later.
    is_past_limit = not is_first and (config.find("1.Groups") or len(config.find(LIST_KEY)) > 1)
    assert not changed or is_past_limit, changed

    if not is_past_limit:
        MODULE.rename("gone")
        gone = reader.view(config, True)
        Path("gone").rename(MODULE)
        if reader.release < (3, 3):  # which has no optional names without the module
            gone["queue"] = plain["queue"]
        # Early releases skip the lines that follow one that they reject.
        is_cut_short = reader.release < (3, 0, 13) and not is_first and "\n" not in config.main[-1]
        assert is_cut_short or not differences(plain, gone, False), differences(plain, gone, False)

    if plain.get("itself") and (changed or not has_hqc(enabled)):
        check_doctor_mends(config, plain, reader)
    return True


def main() -> None:
    seed, count = int(sys.argv[1]), int(sys.argv[2])
    writer, reader = OpenSSL(sys.argv[3]), OpenSSL(sys.argv[-1])
    try:
        cases = [
            check_case(number, random.Random(f"{seed} {number}"), writer, reader)
            for number in range(count)
        ]
    except Exception:
        print(ENABLED.read_text(), ENABLED.with_name("policy.cnf").read_text(), sep="\n----\n")
        raise
    print(f"{sum(cases)} of {count} enabled on {writer.release}, and read on {reader.release}")
    assert sum(cases) > count / 3


if __name__ == "__main__":
    main()

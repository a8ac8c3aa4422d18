"""Configs as machines have them, and the edits that administrators make, for property.py."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

TOP = "HOME = .\nopenssl_conf = openssl_init\nconfig_diagnostics = 1\n"
REQUESTS = "[req]\ndefault_bits = 2048\n"
PROVIDERS = "[provider_sect]\ndefault = default_sect\n[default_sect]\n"

# The main file, and the policy.cnf that it may include. These have the shape of each system's.
LAYOUTS = {
    "debian": (f"{TOP}[openssl_init]\n{REQUESTS}", ""),
    "ubuntu": (
        f"{TOP}[openssl_init]\nproviders = provider_sect\nssl_conf = ssl_sect\n{PROVIDERS}"
        f"{REQUESTS}[ssl_sect]\nsystem_default = system_default_sect\n"
        "[system_default_sect]\nCipherString = DEFAULT:@SECLEVEL=2\n",
        "",
    ),
    "fedora": (
        f"{TOP}[openssl_init]\nproviders = provider_sect\nssl_conf = ssl_module\n"
        f"alg_section = evp_properties\n[evp_properties]\n{PROVIDERS}activate = 1\n"
        "[ssl_module]\nsystem_default = crypto_policy\n"
        f"[crypto_policy]\n.include = FOLDER/policy.cnf\n{REQUESTS}",
        "[crypto_policy]\nCipherString = @SECLEVEL=2:kEECDH:kEDH:-aDSS:!eNULL:!aNULL\n"
        "TLS.MinProtocol = TLSv1.2\nTLS.MaxProtocol = TLSv1.3\nDTLS.MinProtocol = DTLSv1.2\n"
        "Groups = X25519:secp256r1:X448:secp521r1:secp384r1:ffdhe2048:ffdhe3072\n",
    ),
    "alpine": (f"{TOP}[openssl_init]\nproviders = provider_sect\n{PROVIDERS}{REQUESTS}", ""),
    "service": (".include FOLDER/policy.cnf\n", f"{TOP}[openssl_init]\n{REQUESTS}"),
    "requests only": (REQUESTS, ""),
    "empty": ("", ""),
}

LISTS = ["X25519:P-256", "P-256:X25519:P-384", "P-384", "P-384:P-521", "P-521", "X448:ffdhe3072"]
LISTS_FROM_3_5 = [
    "DEFAULT",
    "X25519MLKEM768:X25519",
    "*X25519MLKEM768/*X25519:P-256",
    "?*X25519MLKEM768:*X25519:*P-256:*P-384",
    "DEFAULT:-X25519",
]
SETTINGS = [
    "MinProtocol = TLSv1.3",
    "MinProtocol = TLSv1.2",
    "CipherString = ECDHE+AESGCM:@SECLEVEL=3",
    "CipherString = DEFAULT:@SECLEVEL=4",
    "Ciphersuites = TLS_AES_256_GCM_SHA384",
    "SignatureAlgorithms = ed448:ECDSA+SHA256:ECDSA+SHA512",
    "Options = -SessionTicket",
]
LIST_KEY = r"(\d\.)?(?i:Groups|Curves)"


@dataclass
class Config:
    """Two files as lists of lines. A block of hqctool's is one item, which no edit looks into."""

    main: list[str]
    policy: list[str]
    random: random.Random
    has_3_5_syntax: bool = False
    environment: dict[str, str] = field(default_factory=dict)

    def write(self, path: Path, with_block: bool) -> None:
        for lines, target in (self.main, path), (self.policy, path.with_name("policy.cnf")):
            text = "".join(f"{line}\n" for line in lines if with_block or "\n" not in line)
            target.write_text(text.replace("FOLDER", str(path.parent)))

    def find(self, key: str) -> list[tuple[list[str], int]]:
        return [
            (lines, index)
            for lines in (self.main, self.policy)
            for index, line in enumerate(lines)
            if re.match(f"{key}( =|$)", line)
        ]

    def value(self, key: str) -> str | None:
        return next((lines[i].split(" = ")[1] for lines, i in self.find(key)), None)

    def add(self, section: str, line: str) -> None:
        """Within the section, as an editor would, or after all else, as a script would."""
        headers = self.find(re.escape(f"[{section}]"))
        if not headers or self.random.random() < 0.25:
            self.main += [f"[{section}]", line]
            return
        lines, start = self.random.choice(headers)
        end = next((i for i in range(start + 1, len(lines)) if lines[i][0] == "["), len(lines))
        lines.insert(self.random.randint(start + 1, end), line)

    def link(self, section: str, key: str, usual: str) -> str:
        if (target := self.value(key)) is None:
            target = self.random.choice([usual, f"site_{key}"])
            self.add(section, f"{key} = {target}")
        return target

    def init(self) -> str:
        if self.value("openssl_conf") is None:
            self.main.insert(int(bool(self.main) and "\n" in self.main[0]), "openssl_conf = site")
        return self.value("openssl_conf") or ""

    def tls(self) -> str:
        if self.value("ssl_conf") is None:
            self.remove("system_default")
        ssl = self.link(self.init(), "ssl_conf", "ssl_sect")
        return self.link(ssl, "system_default", "system_default_sect")

    def some_list(self) -> str:
        return self.random.choice(LISTS + (2 * LISTS_FROM_3_5 if self.has_3_5_syntax else []))

    def remove(self, key: str) -> None:
        for lines, index in reversed(self.find(key)):
            del lines[index]


def new_config(layout: str, generator: random.Random) -> Config:
    main, policy = LAYOUTS[layout]
    return Config(main.splitlines(), policy.splitlines(), generator)


def harden(config: Config) -> None:
    config.add(config.tls(), config.random.choice(SETTINGS))


def turn_tls_1_3_off(config: Config) -> None:
    config.remove("TLS.MaxProtocol")
    config.add(config.tls(), "MaxProtocol = TLSv1.2")


def set_groups(config: Config) -> None:
    if found := config.find(LIST_KEY):
        lines, index = found[-1]
        lines[index] = f"{lines[index].split()[0]} = {config.some_list()}"
    else:
        key = config.random.choice(["Groups", "Groups", "Curves"])
        config.add(config.tls(), f"{key} = {config.some_list()}")


def set_groups_by_variable(config: Config) -> None:
    config.environment["SITE_GROUPS"] = config.some_list()
    if config.value("Groups") != "$ENV::SITE_GROUPS":
        config.remove(LIST_KEY)
        config.add(config.tls(), "Groups = $ENV::SITE_GROUPS")


def rename_groups_to_curves(config: Config) -> None:
    config.remove(LIST_KEY)
    config.add(config.tls(), f"Curves = {config.some_list()}")


def add_numbered_groups(config: Config) -> None:
    config.add(config.tls(), f"1.Groups = {config.some_list()}")


def remove_groups(config: Config) -> None:
    config.add(config.tls(), "MinProtocol = TLSv1.2")  # since the section may not be empty
    config.remove(LIST_KEY)


def add_provider(config: Config) -> None:
    if config.value("providers") is None:
        config.remove("(default|legacy|base)")
    providers = config.link(config.init(), "providers", "provider_sect")
    for name in config.random.choice([["default", "legacy"], ["base", "default"]]):
        if config.value(name) is None:
            config.add(providers, f"{name} = {name}_sect")
        config.add(f"{name}_sect", "activate = 1")


def unlink_providers(config: Config) -> None:
    config.remove("providers")


def unlink_tls(config: Config) -> None:
    config.remove("ssl_conf")


def set_properties(config: Config) -> None:
    section = config.link(config.init(), "alg_section", "algorithm_sect")
    config.add(section, "default_properties = provider!=legacy")


def change_init(config: Config) -> None:
    config.init()
    lines, index = config.find("openssl_conf")[0]
    lines[index] = "openssl_conf = other"
    config.remove("(providers|ssl_conf|alg_section)")
    config.main.append("[other]")
    harden(config)


EDITS: list[Callable[[Config], None]] = [
    harden,
    set_groups,
    set_groups_by_variable,
    rename_groups_to_curves,
    add_numbered_groups,
    remove_groups,
    add_provider,
    unlink_providers,
    unlink_tls,
    set_properties,
    change_init,
    turn_tls_1_3_off,
]
# What a file may have had done to it before HQC came.
EARLIER_EDITS: list[Callable[[Config], None]] = [
    harden,
    harden,
    set_groups,
    set_groups,
    set_groups_by_variable,
    add_provider,
]

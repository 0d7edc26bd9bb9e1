"""The key that signs records, and the keys that a verifier trusts."""

import hashlib
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from polgate.errors import PolgateError
from polgate.home import home

SIGNING_KEY = "POLGATE_SIGNING_KEY"
TRUSTED_KEYS = "POLGATE_TRUSTED_KEYS"
_PUBLIC_HEADER = b"-----BEGIN PUBLIC KEY-----"

Trust = Mapping[str, Ed25519PublicKey]
"""Public keys by their id."""


def key_id(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()[:16]


def key_from_environment() -> bool:
    # CI gives an empty variable for a secret that it withholds.
    return bool(os.environ.get(SIGNING_KEY, "").strip())


def signing_key() -> Ed25519PrivateKey:
    """The environment's key, else the local one, which is made on first use."""
    if key_from_environment():
        return _private(_from_variable(SIGNING_KEY), SIGNING_KEY)
    path = home() / "signing.key"
    try:
        if not path.exists():
            _create(path)
        if os.name == "posix" and path.stat().st_mode & 0o077:
            raise PolgateError(
                f"Others can read the signing key {path}. If it is still secret, "
                f"run: chmod 600 {path}"
            )
        return _private(path.read_bytes(), str(path))
    except OSError as error:
        raise PolgateError(f"Cannot use the signing key {path}: {error.strerror}.") from error


def trusted_keys(files: Sequence[Path] = ()) -> Trust:
    """The keys in `files`; without any, this machine's own and those of POLGATE_TRUSTED_KEYS."""
    keys = [key for file in files for key in _public(_read(file, f"--key {file}"), str(file))]
    if not files:
        if os.environ.get(TRUSTED_KEYS, "").strip():
            keys += _public(_from_variable(TRUSTED_KEYS), TRUSTED_KEYS)
        if key_from_environment() or (home() / "signing.key").exists():
            keys.append(signing_key().public_key())
    return {key_id(key): key for key in keys}


def _create(path: Path) -> None:
    key = Ed25519PrivateKey.generate()
    pem = serialization.Encoding.PEM
    # A temporary file is readable by its owner only, and of racing links just the first is made.
    with tempfile.NamedTemporaryFile(dir=path.parent) as file:
        file.write(
            key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        )
        file.flush()
        os.fsync(file.fileno())
        try:
            os.link(file.name, path)
        except FileExistsError:
            return
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    path.with_suffix(".pub").write_bytes(public)


def _from_variable(name: str) -> bytes:
    """PEM text, or the path of a file with it. The value may be a secret: no message quotes it."""
    value = os.environ[name].strip()
    if "-----BEGIN" in value:
        return value.replace("\\n", "\n").encode()
    return _read(Path(value), f"{name}, which holds neither PEM text nor the path of a file")


def _read(path: Path, what: str) -> bytes:
    try:
        return path.expanduser().read_bytes()
    except OSError as error:
        raise PolgateError(f"Cannot read {what}: {error.strerror}.") from None


def _private(pem: bytes, source: str) -> Ed25519PrivateKey:
    try:
        key = serialization.load_pem_private_key(pem, password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise PolgateError(
            f"{source} is not an unencrypted Ed25519 private key in PEM form. "
            "Make one with: openssl genpkey -algorithm ed25519"
        )
    return key


def _public(pem: bytes, source: str) -> list[Ed25519PublicKey]:
    try:
        blocks = pem.split(_PUBLIC_HEADER)[1:]
        keys = [serialization.load_pem_public_key(_PUBLIC_HEADER + block) for block in blocks]
    except (ValueError, UnsupportedAlgorithm):
        keys = []
    usable = [key for key in keys if isinstance(key, Ed25519PublicKey)]
    if not usable or len(usable) < len(keys):
        raise PolgateError(
            f"{source} is not an Ed25519 public key in PEM form. "
            "Get it from the signing key with: openssl pkey -in signing.key -pubout"
        )
    return usable

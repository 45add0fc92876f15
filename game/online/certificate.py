"""The certificate that a server makes for itself. Invites carry its digest."""

import re
import ssl
from datetime import UTC, datetime
from pathlib import Path

from game.engine.errors import LevelError
from game.engine.language import _
from game.online.invites import digest
from game.online.private_files import kept_secret

_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----.*-----END CERTIFICATE-----", re.DOTALL)


def own_certificate(path: Path) -> tuple[ssl.SSLContext, str]:
    """Returns the server's side of TLS, and the digest that guests pin."""
    found = _CERTIFICATE.search(kept_secret(path, _new_key_and_certificate).decode("latin-1"))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    try:
        context.load_cert_chain(path)
        return context, digest(ssl.PEM_cert_to_DER_cert(found[0] if found else ""))
    except (OSError, ValueError):
        raise LevelError(path, _("the file is cut short or damaged")) from None


def _new_key_and_certificate() -> bytes:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Boostline")])
    # It is pinned, so its dates decide nothing, and invites must not lapse.
    certificate = x509.CertificateBuilder(
        name,
        name,
        key.public_key(),
        x509.random_serial_number(),
        datetime(2020, 1, 1, tzinfo=UTC),
        datetime(9999, 12, 31, tzinfo=UTC),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)

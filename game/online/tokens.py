"""The tokens by which this user's windows hold their places at tables."""

from contextlib import suppress
from itertools import count

from filelock import FileLock, Timeout

from game.content import storage
from game.online.invites import Invite, digest, new_secret
from game.online.private_files import kept_secret, private_folder


class Token:
    """The first for this table and role that no other window is using, made if there is none."""

    def __init__(self, invite: Invite) -> None:
        folder = private_folder(storage.user_folder("tokens"))
        # Another server cannot draw out a token by taking a table's id, which is no secret.
        server = digest((invite.pin or str(invite.address)).encode())[:26]
        for number in count(1):
            self._path = folder / f"{server}-{invite.table}-{invite.role}-{number}"
            lock = self._path.with_suffix(".lock")
            self._lock = FileLock(lock, blocking=False, thread_local=False)
            with storage.writing(folder), suppress(Timeout):
                self._lock.acquire()
                break
        self.secret = kept_secret(self._path, lambda: new_secret().encode()).decode("latin-1")[:64]

    def forget(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def release(self) -> None:
        self._lock.release()

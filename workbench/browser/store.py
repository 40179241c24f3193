"""A visitor's games and comments, which the page copies to the browser's storage."""

import io
import zipfile
from collections.abc import Callable
from pathlib import Path

from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import InputError
from workbench.playtest import editions
from workbench.playtest.store import Store, empty_store

Fetch = Callable[[str], bytes]
"""Gives an edition's ZIP by its digest, or nothing if it cannot be had."""


class VisitorsStore(Store):
    """Its designs are the site's editions, and the label of each is its digest."""

    def __init__(self, folder: Path, fetch: Fetch, looks: bytes) -> None:
        super().__init__(folder)
        self._fetch, self._looks = fetch, looks
        self._editions: dict[str, tuple[DesignSnapshot, str]] = {}

    def edition(self, digest: str) -> DesignSnapshot:
        if digest not in self._editions:
            if not (digest.isalnum() and (archive := self._fetch(digest))):
                raise InputError(
                    "This game began on an edition that this page does not have. Reload it while you are online."
                )
            for each in (archive, self._looks):
                zipfile.ZipFile(io.BytesIO(each)).extractall(self.folder.parent / digest)
            self._editions[digest] = editions.read(self.folder.parent / digest)
        return self._editions[digest][0]

    def digest_of(self, snapshot: DesignSnapshot) -> str:
        assert snapshot.folder is not None
        return snapshot.folder.name

    def label_of(self, snapshot: DesignSnapshot) -> str:
        return self.digest_of(snapshot)

    def label_in_words(self, label: str) -> str:
        return self._editions[label][1]

    def keep(self, snapshot: DesignSnapshot) -> Path:
        return self.folder.parent / self.digest_of(snapshot)

    def kept(self, digest: str, current: DesignSnapshot) -> DesignSnapshot:
        return self.edition(digest)

    def _create(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._path.write_bytes(empty_store())

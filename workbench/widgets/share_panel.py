"""Two ways to reach playtesters: a link to this computer, and a site that needs none."""

import threading

from workbench.bots.learned.agents import LEARNED
from workbench.bundles import script, styles
from workbench.designs import files, folders
from workbench.designs.history import DesignHistory
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import InputError
from workbench.widgets.base import Widget
from workbench.widgets.requests import request


class SharePanel(Widget):
    _esm = script("share/share.js")
    _css = styles("share/share.css")

    def __init__(self, history: DesignHistory, for_visitors: bool = False) -> None:
        super().__init__(for_visitors)
        self._history, self._archive = history, b""
        self._published: DesignSnapshot | None = None
        self._stopping = threading.Event()
        self._on_close.append(self._stopping.set)
        self.state = {"stage": "", "done": 0, "error": "", "site": None}
        self.follow(history, self._show)
        self._show()

    @request
    def publish(self) -> None:
        if not self.state["stage"]:
            self._stopping.clear()
            self._show(stage="Starting", done=0, error="")
            threading.Thread(target=self._publish, name="publish", daemon=True).start()

    @request
    def stop(self) -> None:
        self._stopping.set()

    @request
    def archive(self) -> bytes:
        if not self._archive:
            raise InputError("There is no site yet. Press Publish first.")
        return self._archive

    def _publish(self) -> None:
        from workbench.publishing import publish

        try:
            snapshot = self._history.current
            contents = publish.built(
                self._history, None, self._train, lambda stage: self._show(stage=stage, done=0)
            )
            self._archive, self._published = files.zipped(contents), snapshot
            path = self._history.destination / folders.PLAYTESTS / publish.file_name(snapshot)
            files.write_atomically({path: self._archive})
            self._show(
                stage="", site={"name": path.name, "path": files.shown(path), "size": len(self._archive)}
            )
        except Exception as error:
            self._show(stage="", error=self.explain(error))

    def _train(self, snapshot: DesignSnapshot) -> None:
        from workbench.learning.preparing import needed_trainings
        from workbench.simulation.dispatch import Plan

        for training in needed_trainings(
            snapshot, LEARNED, resumes=True, plan=Plan(apart=True), cancelled=self._stopping.is_set
        ):
            training.on_progress = lambda now: self._show(stage="Training its bot", done=now.share_done)
            training.run()
            if training.interrupted:
                raise InputError("Stopped before the site was made. Press Publish to start again.")

    def _show(self, **news: object) -> None:
        self.state = (
            self.state
            | news
            | {
                "is_behind": self._published not in (None, self._history.current),
                "is_edited": self._history.is_edited,
            }
        )

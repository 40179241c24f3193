"""What the designer's stepper and a playtester's seat both send to their pages."""

from typing import Any

from workbench.designs import rules_page
from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.views import Viewer
from workbench.kit.layout import key_of, words
from workbench.kit.state import Visibility, fields_of
from workbench.matches.recording import Recording


def hand_keys(playthrough: Recording, frame: int, viewer: Viewer) -> list[str]:
    """The keys of what the viewer holds, or else the seat to move. Private piles count, and one called `hand`."""
    game = playthrough.view(frame, viewer).game
    player = game.player if viewer is None else game.players[viewer]
    piles = [
        getattr(player, field.name) or ()
        for field in fields_of(type(player))
        if field.is_pile and (field.visibility is Visibility.PRIVATE or field.name == "hand")
    ]
    return [key for pile in piles for key in map(key_of, pile) if key]


def rules_state(snapshot: DesignSnapshot) -> dict[str, Any]:
    settings = [
        [name.replace("_", " ").capitalize(), words(snapshot.settings[name]), spec.help]
        for name, spec in snapshot.schema.setting_specs.items()
    ]
    return {
        "html": rules_page.html_of(snapshot),
        "settings": settings,
        "has_rulebook": bool(snapshot.rulebook or rules_page.path_of(snapshot)),
    }

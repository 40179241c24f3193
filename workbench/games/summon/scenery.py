"""How each kind of ground is drawn."""

from workbench.kit.layout import oval
from workbench.kit.shapes import Figure, Picture, Terrain

_WATER, _SAND = "#4b9bd5", "#e6d7a3"

_RIPPLES = Picture((Figure("M22 42q7-7 14 0t14 0M48 64q7-7 14 0t14 0", "", "#8cc4ec", 3),))
_REEDS = Picture(
    (
        Figure(oval(62, 68, 34, 12) + oval(34, 36, 24, 9), "#6c9c94"),
        Figure("M32 72V52M32 72l-9-14M32 72l9-15M68 44V26M68 44l-8-12M68 44l8-12", "", "#43542a", 3),
    )
)
_PLANKS = Picture(
    (
        Figure("M0 22H100V78H0Z", "#b98048"),
        Figure("M10 22v56M26 22v56M42 22v56M58 22v56M74 22v56M90 22v56", "", "#7d5028", 2),
        Figure("M0 22H100M0 78H100", "", "#5d3a1c", 7),
    )
)
_PAVING = Picture(
    (
        Figure("M0 14H100V86H0Z", "#c5c6c8"),
        Figure("M0 38H100M0 62H100M30 14v24M70 14v24M50 38v24M30 62v24M70 62v24", "", "#a0a2a8", 2),
        Figure("M0 14H100M0 86H100", "", "#70747d", 9),
    )
)
_TREE = Picture(
    (
        Figure(oval(52, 87, 56, 14), "#6d9a52"),
        Figure("M44 62h12l3 26H41Z", "#74491f"),
        Figure("M28 68a18 18 0 0 1-4-34a26 26 0 0 1 52 0a18 18 0 0 1-4 34Z", "#2f7440", "#1d4c2a", 3),
        Figure("M36 32q5-12 18-11M56 52q9 0 12-8", "", "#5aa562", 4),
    )
)
_ROCK = Picture(
    (
        Figure("M8 86L16 44L40 14L66 22L90 54L93 86Z", "#838791", "#474a54", 3),
        Figure("M40 16L65 24L88 55L91 84H60L54 48Z", "#6a6e79"),
    )
)
_ROUND_SEAL = Picture((Figure(oval(50, 50, 76, 76) + "M50 14L81 68H19Z", "", "#2a6fb8", 5),))
_SQUARE_SEAL = Picture((Figure("M15 15H85V85H15ZM50 15L85 50L50 85L15 50Z", "", "#c2610c", 5),))

TERRAINS = {
    terrain.name: terrain
    for terrain in (
        Terrain(".", "grass", "#8dba6b"),
        Terrain(",", "marsh", "#7f9556", "#88a862", _REEDS),
        Terrain("~", "water", _WATER, _SAND, _RIPPLES),
        Terrain("=", "wooden bridge", _WATER, _SAND, _PLANKS, spans=True),
        Terrain("+", "stone bridge", _WATER, _SAND, _PAVING, spans=True),
        Terrain("T", "tree", picture=_TREE),
        Terrain("#", "rock", picture=_ROCK),
        Terrain("A", "first start", picture=_ROUND_SEAL),
        Terrain("B", "second start", picture=_SQUARE_SEAL),
    )
}

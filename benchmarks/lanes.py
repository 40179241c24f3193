"""The compiled lane against the plain one, and two cores against one."""

from collections.abc import Iterator

from benchmarks.rows import Row, games_a_second, in_turns, ratio

SPEED_UPS = {"auto_battler": 50, "battle_kittens": 30, "exilecon": 30, "siege": 30, "summon": 30}
BARE_SCRIPT = 1000


def measure() -> Iterator[Row]:
    for name, target in SPEED_UPS.items():
        yield ratio(
            f"{name}, compiled against plain",
            games_a_second(name, "compiled"),
            games_a_second(name, "plain"),
            target,
        )
    (plain,) = in_turns(games_a_second("auto_battler", "plain"))
    yield Row("auto_battler, plain", "`steady` games", plain, BARE_SCRIPT, "/s")
    for engine in ("compiled", "plain"):
        two, one = (games_a_second("auto_battler", engine, workers=workers, seconds=4) for workers in (2, 1))
        yield ratio(f"two cores against one, {engine}", two, one, 1.8)

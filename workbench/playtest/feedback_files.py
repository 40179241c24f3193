"""All that a visitor to a published site has played and said, as the file or link that they send."""

import json
from typing import Annotated

from msgspec import Meta, Struct

from workbench.kit.declarations import Value
from workbench.playtest.store import Store
from workbench.playtest.transcripts import FORMAT, Digest, Transcript, Words, transcript_of

MOST_GAMES, MOST_MOVES, MOST_NOTES = 200, 50_000, 2000


class Said(Struct):
    sent: Words
    name: str
    text: str


class CardComment(Said):
    design: Digest
    card: Words


class MomentComment(Said):
    game: int
    """Its place among the file's games."""
    seat: int
    frame: int


class Rating(Said):
    game: int
    seat: int
    stars: int


class Suggestion(Said):
    design: Digest
    changes: dict[Words, Value]


class FeedbackFile(Struct):
    format: int
    site: Digest
    title: Words
    games: Annotated[list[Transcript], Meta(max_length=MOST_GAMES)]
    card_comments: Annotated[list[CardComment], Meta(max_length=MOST_NOTES)]
    moment_comments: Annotated[list[MomentComment], Meta(max_length=MOST_NOTES)]
    ratings: Annotated[list[Rating], Meta(max_length=MOST_NOTES)]
    suggestions: Annotated[list[Suggestion], Meta(max_length=MOST_NOTES)]


def feedback_in(store: Store, site: str, title: str) -> FeedbackFile:
    """A site's store has each design's digest as its version.

    Past the limits, it keeps the games that something was said about, and then the latest.
    """
    query = """SELECT *, (SELECT count(*) FROM moves WHERE game = games.id) AS moves FROM games
        ORDER BY id IN (SELECT game FROM ratings UNION SELECT game FROM comments WHERE game) DESC, id DESC LIMIT ?"""
    games, moves = [], 0
    for game in store.rows(query, MOST_GAMES):
        if (moves := moves + game["moves"]) <= MOST_MOVES:
            games.append(game)
    games.sort(key=lambda game: int(game["id"]))
    places = {game["id"]: at for at, game in enumerate(games)}
    comments, ratings, suggestions = (
        [
            (row, (row["sent"], row["name"], row["text"]))
            for row in store.rows(f"SELECT * FROM {table}")[-MOST_NOTES:]
        ]
        for table in ("comments", "ratings", "suggestions")
    )
    return FeedbackFile(
        FORMAT,
        site,
        title[:300],
        [transcript_of(store, game) for game in games],
        [CardComment(*said, row["version"], row["card"]) for row, said in comments if row["card"]],
        [
            MomentComment(*said, places[row["game"]], row["seat"], row["frame"])
            for row, said in comments
            if row["game"] in places
        ],
        [
            Rating(*said, places[row["game"]], row["seat"], row["stars"])
            for row, said in ratings
            if row["game"] in places
        ],
        [Suggestion(*said, row["version"], json.loads(row["changes"])) for row, said in suggestions],
    )

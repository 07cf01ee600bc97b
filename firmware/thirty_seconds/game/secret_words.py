"""Tonight's deck: the words that the players type for each other, and which team each may be dealt to."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from enum import IntEnum

from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.game import Game, Item
from thirty_seconds.game.names import LONGEST_NAME, key
from thirty_seconds.game.phone_seats import PhoneSeats, Seat, SecretWord
from thirty_seconds.game.setup import Setup
from thirty_seconds.game.team_changes import Refused
from thirty_seconds.language import N_

WORDS_A_PLAYER = 25
MOST_SECRET_WORDS = 800  # Players who leave keep their words in the deck, so the limit a player does not bound it.


class _Advantage(IntEnum):
    """What a team knows of a word beforehand."""

    NONE = 0
    DESCRIBER_WROTE_IT = 1
    GUESSER_WROTE_IT = 2


def change_secret_words(state: BoxState, action: do.SecretWordAction) -> BoxState:
    words = state.phone_seats.secret_words
    match action:
        case do.AddSecretWord(seat, text):
            _check_new_word(state.phone_seats, seat, text)
            return _with_words(state, (*words, SecretWord(text, seat)))
        case do.RemoveSecretWord(seat, text):
            return _with_words(state, (word for word in words if not (word.is_from(seat) and word.text == text)))
        case do.KeepSecretWords(texts):
            kept = set(texts)
            return _with_words(state, (word for word in words if word.text not in kept))


def with_dealt(state: BoxState, items: Iterable[Item]) -> BoxState:
    """Mark the secret words among these items, so that they do not come again."""
    words = state.phone_seats.secret_words
    if not words:
        return state
    dealt = {key(item.text) for item in items}
    return _with_words(state, (replace(word, dealt=True) if key(word.text) in dealt else word for word in words))


def words_left(seats: PhoneSeats, seat: Seat) -> int:
    """How many more this player may add."""
    return WORDS_A_PLAYER - seats.secret_word_counts[key(seat.name)]


def words_for_turn(state: BoxState, game: Game) -> list[str]:
    """The secret words that this turn may get. The others wait for a turn in which less is known of them."""
    if not state.phones_on:
        return []
    spelling: dict[str, str] = {}
    authors: dict[str, set[str]] = {}  # Two players may have thought of the same word.
    for word in state.phone_seats.secret_words:
        if not word.dealt:
            text = spelling.setdefault(key(word.text), word.text)
            authors.setdefault(text, set()).add(key(word.author.name))
    suits = {names: _suits_turn(game, names) for names in set(map(frozenset, authors.values()))}
    return [text for text, names in authors.items() if suits[frozenset(names)]]


def _suits_turn(game: Game, authors: Collection[str]) -> bool:
    setup = game.setup
    advantage = _advantage(setup, game.team, game.turn.describer, authors)
    return advantage is _Advantage.NONE or all(
        advantage <= _advantage(setup, team, describer, authors)
        for team in game.teams
        for describer in ([setup.leader.name] if setup.leader else setup.teams[team].names)
    )


def _advantage(setup: Setup, team: int, describer: str, authors: Collection[str]) -> _Advantage:
    if any(key(name) in authors for name in setup.teams[team].names if name != describer):
        return _Advantage.GUESSER_WROTE_IT
    return _Advantage.DESCRIBER_WROTE_IT if key(describer) in authors else _Advantage.NONE


def _check_new_word(seats: PhoneSeats, seat: Seat, text: str) -> None:
    """A word that someone else has typed is taken like any other, since a refusal would give it away."""
    if not 0 < len(text) <= LONGEST_NAME:
        raise Refused(N_("A word has 1 to 60 characters."))
    if any(word.is_from(seat) and key(word.text) == key(text) for word in seats.secret_words):
        raise Refused(N_("You already have that word."))
    if words_left(seats, seat) <= 0 or len(seats.secret_words) >= MOST_SECRET_WORDS:
        raise Refused(N_("There is no room for more words of yours."))


def _with_words(state: BoxState, words: Iterable[SecretWord]) -> BoxState:
    seats = replace(state.phone_seats, secret_words=tuple(words))
    return state if seats == state.phone_seats else replace(state, phone_seats=seats)

"""Tonight's secret words on the phones: what a page may ask, what it is shown, and keeping them as a deck."""

import json
from collections.abc import Sequence

from thirty_seconds.decks.library import FORMAT, DeckLibrary
from thirty_seconds.game import actions as do
from thirty_seconds.game.box_state import BoxState
from thirty_seconds.game.names import key, player_label, tidy
from thirty_seconds.game.phone_seats import Seat
from thirty_seconds.game.rules import Words
from thirty_seconds.game.secret_words import words_left
from thirty_seconds.language import _, set_language
from thirty_seconds.phones.protocol import Message, OwnSecretsView, SecretsView, Verb
from thirty_seconds.phones.upload import UploadAnswer, add_words


def secret_word_action(seat: Seat, message: Message) -> do.AddSecretWord | do.RemoveSecretWord | None:
    match message:
        case {"do": Verb.ADD_SECRET, "word": str(word)}:
            return do.AddSecretWord(seat, tidy(word))
        case {"do": Verb.REMOVE_SECRET, "word": str(word)}:
            return do.RemoveSecretWord(seat, word)
    return None


def secrets_view(state: BoxState) -> SecretsView:
    """Dealing changes nothing here or in `own_secrets_view`, or a guesser could tell whose word is on the card."""
    seats = state.phone_seats
    names = {key(word.author.name): word.author.name for word in seats.secret_words}
    counts = [(player_label(names[author]), count) for author, count in seats.secret_word_counts.items()]
    return SecretsView(counts=counts, cards=state.shown_setup.words is Words.CARDS)


def own_secrets_view(state: BoxState, seat: Seat) -> OwnSecretsView:
    words = [word.text for word in state.phone_seats.secret_words if word.is_from(seat)]
    return OwnSecretsView(words=words, left=words_left(state.phone_seats, seat))


def save_as_deck(library: DeckLibrary, words: Sequence[str], language: str) -> UploadAnswer:
    """Add the words to the deck of kept ones. This is slow, so it is not for the game's thread."""
    set_language(language)
    # In the box's own format, no word is mistaken for a heading or a comment.
    deck = json.dumps({"format": FORMAT, "topics": {"": words}}).encode()
    return add_words(library, [("secret.json", deck)], {"name": _("Secret words")}, language)

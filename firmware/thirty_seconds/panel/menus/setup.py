"""The set-up, which ROLL opens on the home screen. The common things come first, then the table of settings."""

from collections.abc import Iterable
from functools import partial

from thirty_seconds.box import Box
from thirty_seconds.game.rules import Words
from thirty_seconds.game.settings import BOARD_PAGE, EDITIONS, WORDS_PAGE
from thirty_seconds.language import _
from thirty_seconds.panel.menus import people, teams
from thirty_seconds.panel.menus.acting import act_or_confirm, option_entry, stepping_entry
from thirty_seconds.panel.menus.board import board_page, colours_entry, topics_entry
from thirty_seconds.panel.menus.pages import Entry, Next, Page, listing, submenu, tick_mark
from thirty_seconds.presenters.options import Option, choose_deck, deck_options, language_option, setup_options


def setup_page(box: Box) -> Page:
    options = {option.setting.key: option for option in setup_options(box.state)}
    # These are always equally many, so that no choice moves another entry under the cursor.
    common = [
        _shortcut(people.head_count_entry(box)),
        _shortcut(option_entry(box, options["words"])),
        _shortcut(_spaces_entry(box, options.get("colours"))),
        option_entry(box, options.pop("rules")),
        _shortcut(people.children_entry(box)),
        _shortcut(people.team_sizes_entry(box)),
        option_entry(box, options.pop("seconds")),
        _shortcut(option_entry(box, options["finish"])),
        _shortcut(Entry("← " + _("Done"), lambda: Next.BACK)),
    ]
    return listing(_("Set-up"), [*common, *_other_entries(box, options.values())])


def _shortcut(entry: Entry) -> Entry:
    return entry._replace(is_shortcut=True)


def _spaces_entry(box: Box, colours: Option | None) -> Entry:
    """A press steps to the next edition's colours. It would lose an order of the table's own, so that opens a list."""
    if colours is None:
        return topics_entry(box)
    return stepping_entry(box, colours) if colours.value in EDITIONS else colours_entry(box, colours)


def _other_entries(box: Box, options: Iterable[Option]) -> list[Entry | None]:
    pages = {WORDS_PAGE: _words_page, BOARD_PAGE: board_page}
    entries: list[Entry | None] = []
    for option in options:
        page = option.setting.page
        if not page:
            entries.append(option_entry(box, option))
        elif page in pages:  # The way to a further page stands in the place of its first setting.
            entries.append(submenu(_(page), partial(pages.pop(page), box), option.text(option.value)))
        if option.setting.key == "teams":
            entries += [*teams.team_entries(box), teams.shuffle_entry(box)]
    return [*entries, option_entry(box, language_option(box.state))]


def _words_page(box: Box) -> Page:
    state = box.state
    decks = box.deck_names() if state.setup.words is Words.DECK else []
    entries = [option_entry(box, option) for option in setup_options(state, decks) if option.setting.page == WORDS_PAGE]
    for deck in deck_options(state, decks):
        toggle = partial(act_or_confirm, box, choose_deck(state, decks, deck.name, not deck.chosen), Next.STAY)
        entries.append(Entry(deck.title, toggle, tick_mark(deck.chosen), is_name=deck.own))
    return listing(_(WORDS_PAGE), entries)

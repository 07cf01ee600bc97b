"""The pages for teams and players."""

from dataclasses import replace
from functools import partial

from thirty_seconds.box import Box
from thirty_seconds.game import actions as do
from thirty_seconds.game.names import FAMILY_NAMES, is_unnamed, key, player_label
from thirty_seconds.game.setup import PLAYERS, TEAMS, Player
from thirty_seconds.language import _, ngettext
from thirty_seconds.panel.menus.acting import act_or_confirm, action_entry, option_entry
from thirty_seconds.panel.menus.pages import Entry, Menu, Next, Page, choice, listing, submenu, tick_mark
from thirty_seconds.presenters.options import player_options, team_options


def team_entries(box: Box) -> list[Entry]:
    setup = box.state.shown_setup
    entries = [
        submenu(team.label, partial(_team_page, box, index), player_count(len(team.players)), is_name=True)
        for index, team in enumerate(setup.teams)
    ]
    if setup.leader:
        entries.append(submenu(_("Leader"), partial(player_page, box, None, 0), player_label(setup.leader.name)))
    return entries


def player_count(count: int) -> str:
    return ngettext("{n} player", "{n} players", count)


def _team_page(box: Box, index: int) -> Page:
    setup = box.state.shown_setup
    team, size = setup.teams[index], len(setup.teams[index].players)
    resize = None
    if box.state.at_home and not setup.leader:
        sizes = choice(
            _("Players"), PLAYERS, size, player_count, lambda n: act_or_confirm(box, do.SetTeamSize(index, n))
        )
        resize = submenu(_("Players"), sizes, str(size))
    elif not setup.leader and size < PLAYERS[-1]:
        resize = action_entry(box, _("Add a player"), do.AddPlayer(index), Next.STAY)
    pawn, *other_options = [option_entry(box, option) for option in team_options(box.state, index)]
    players = [
        submenu(player_label(player.name), partial(player_page, box, index, place), allowances(player), is_name=True)
        for place, player in enumerate(team.players)
    ]
    return listing(team.label, [resize, pawn, *players, *other_options], is_name=True)


def allowances(player: Player) -> str:
    extra_time = "+" + _("{n} s").format(n=player.extra_seconds) if player.extra_seconds else ""
    return f"{extra_time} ★" if player.easy_words else extra_time


def player_page(box: Box, team: int | None, place: int) -> Page:
    """The page is about a place and not a name, because it can change the name. `team` is None for the leader."""
    state, setup = box.state, box.state.shown_setup
    group = setup.names[-1:] if team is None else setup.teams[team].names
    name = group[place]

    def replace_by(other: str) -> Next | Menu:
        player = setup.player(other)
        if is_unnamed(name) and other not in setup.names:  # The same person gets a name, and keeps any extra time.
            player = replace(setup.player(name), name=other, occupied=False)
        return act_or_confirm(box, do.ReplacePlayer(name, player))

    in_use = {key(each) for each in (*state.known, *setup.names)}
    family = [each for each in map(_, FAMILY_NAMES) if key(each) not in in_use]
    names = choice(_("Name"), [*sorted(state.known, key=key), *family], name, str, replace_by)
    entries: list[Entry | None] = [submenu(_("Name"), names, player_label(name))]
    entries += [option_entry(box, option) for option in player_options(state, name)]
    # Removing an unnamed player from a team of two would only leave another in that place.
    if len(group) > PLAYERS.start or not is_unnamed(name) or name in state.taken_places:
        entries.append(action_entry(box, _("Remove from team"), do.RemovePlayer(name), Next.BACK))
    return listing(player_label(name), entries, is_name=True)


def shuffle_entry(box: Box) -> Entry | None:
    """Tick who is here, among the players that the box has met, and deal them into teams."""

    def begin() -> Menu:
        return partial(_who_plays_page, box, {name for name in box.state.setup.names if not is_unnamed(name)})

    return Entry(_("Shuffle teams"), begin) if box.state.known else None


def _who_plays_page(box: Box, ticked: set[str]) -> Page:
    def toggle(name: str) -> Next:
        if name in ticked:
            ticked.remove(name)
        elif len(ticked) < TEAMS[-1] * PLAYERS[-1]:
            ticked.add(name)
        return Next.STAY

    names = sorted({*box.state.known, *ticked}, key=key)
    entries = [
        action_entry(box, _("Deal the teams"), do.ShuffleTeams(tuple(sorted(ticked))), Next.BACK, str(len(ticked))),
        *(Entry(name, partial(toggle, name), tick_mark(name in ticked), is_name=True) for name in names),
        action_entry(box, _("Forget names"), do.ForgetPlayers(), Next.BACK),
    ]
    return listing(_("Who plays?"), entries)

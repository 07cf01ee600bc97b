"""The menu's page for phones."""

from functools import partial

from thirty_seconds.box import Box
from thirty_seconds.game import actions as do
from thirty_seconds.game.names import player_label
from thirty_seconds.language import _
from thirty_seconds.panel.menus.acting import act_or_confirm, action_entry
from thirty_seconds.panel.menus.pages import Entry, Next, Page, choice, listing, slides, submenu
from thirty_seconds.panel.menus.wifi import wifi_entry
from thirty_seconds.panel.screens import join


def phones_entry(box: Box) -> Entry | None:
    if box.state.phones_on:
        return submenu(_("Phones"), partial(_phones_page, box), _("on"))
    return action_entry(box, _("Phones"), do.SetPreferences(phones=True), Next.INVITE, _("off"))


def _by_name_entry(box: Box) -> Entry | None:
    invited = box.invitation
    if not invited or not invited.by_name:
        return None
    return submenu(_("Other address"), lambda: slides(invited.code, [partial(join.by_name, invited=invited)]))


def _phones_page(box: Box) -> Page:
    names, host = box.state.phone_seats.names, box.state.phone_seats.host
    hosts = choice(_("Host"), names, host, player_label, lambda name: act_or_confirm(box, do.SetHost(name)))
    entries = [
        Entry(_("Show the code"), lambda: Next.INVITE),
        _by_name_entry(box),
        submenu(_("Host"), hosts, player_label(host)) if names else None,
        action_entry(box, _("New code"), do.NewJoinCode(), Next.INVITE),
        wifi_entry(box),
        action_entry(box, _("Turn phones off"), do.SetPreferences(phones=False), Next.BACK),
    ]
    return listing(_("Phones"), entries, start=1)

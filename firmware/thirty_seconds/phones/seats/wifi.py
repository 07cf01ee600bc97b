"""The host's request to put the box on a home network."""

import re

from thirty_seconds.box import Box
from thirty_seconds.connectivity import Connectivity
from thirty_seconds.language import N_, _
from thirty_seconds.presenters.questions import CHOOSE_YES

LONGEST_NETWORK_NAME = 32  # bytes
PASSWORD_LENGTHS = range(8, 64)  # bytes
_KEY_IN_HEX = re.compile(r"[0-9A-Fa-f]{64}")


def ask_to_join(box: Box, connectivity: Connectivity, name: str, password: str) -> str:
    """Ask on the box whether to join this network. Return a note for the host, not yet translated."""
    if connectivity.wifi is None:
        return ""
    if not _is_text(name) or not 0 < len(name.encode()) <= LONGEST_NETWORK_NAME:
        return N_("The name of a Wi-Fi network has 1 to 32 characters.")
    if password and not _is_password(password):  # An empty password means an open network.
        return N_("A Wi-Fi password has 8 to 63 characters.")

    def answered(yes: bool) -> None:
        if yes and connectivity.wifi_manager:
            connectivity.wifi_manager.join(name, password)

    text = _("{name}: every phone must join again.").format(name=name)
    box.ask_for_press(_("Join Wi-Fi?"), text, answered)
    return CHOOSE_YES


def _is_password(text: str) -> bool:
    return _is_text(text) and (len(text.encode()) in PASSWORD_LENGTHS or bool(_KEY_IN_HEX.fullmatch(text)))


def _is_text(text: str) -> bool:
    """Whether the string is free of control characters and halves of surrogate pairs, which JSON can carry."""
    return not re.search("[\x00-\x1f\ud800-\udfff]", text)

"""Random evenings of buttons, menus, host's tools, joins, leaves, corrections, undos and power cuts.

After every step the box must agree with the referee: who is credited, who is next, where each pawn stands, who has
been sent which word, and what the history holds.
"""

import re
from collections import defaultdict
from itertools import count
from random import Random

import pytest

from phones.virtual_phones import Room
from referee.referee import Referee
from saved import read_history
from thirty_seconds.decks.library import DeckLibrary
from thirty_seconds.game import actions as do

TEAMS = (
    'teams = [{ name = "Red", players = ["Ann", "Bo", "Cy"] }, { name = "Blue", players = ["Di", "Ed", "Flo"] }]\n'
    'first = "Red"\nseconds = 20\nfinish = 6\n'
)
GAMES = {
    "cards": "die = [1]",
    "box-words": 'die = [1]\nwords = "deck"\ndecks = ["marked"]',
    "topics": 'rules = "topics"\ndecks = ["marked"]',
}
MARKED = re.compile(r"zq\d+x")  # The deck's words occur in no other text, so they are found anywhere in a message.
STEPS = 200
PHASES_WITH_A_MENU = ("home", "ready", "rolled", "paused", "over")


class Evening:
    def __init__(self, new_family, game, seed):
        self.family = new_family(TEAMS)
        DeckLibrary(self.family.data_dir).save("marked", {"": [f"zq{n}x" for n in range(1500)]})
        self.family.configure(TEAMS + GAMES[game])
        self.family.power_cut()
        self.family.box.act(do.SetPreferences(phones=True))
        self.room, self.random = Room(self.family), Random(seed)
        self.referee = Referee(finish=6, roll=0 if game == "topics" else 1, equal_turns=game == "topics")
        self.phones = {name: self.room.join(name) for name in ("Ann", "Bo", "Di", "Ed")}
        self.new_names = (f"Guest {letter}{n}" for n in count() for letter in "ab")
        self.sent = defaultdict(set)  # the words that each player's phone has received

    @property
    def phase(self):
        return self.family.phase

    @property
    def host(self):
        return self.phones[self.room.phone_seats.host]

    def tap(self, phone, what, **details):
        """Any question gets one of the answers that go ahead, except the change to the three-player game."""
        phone.tap(what, **details)
        if question := phone.you.get("question"):
            choices = [n for n, text in enumerate(question["answers"]) if not text.startswith(("Three", "Even"))]
            phone.tap("answer", question=question["number"], choice=self.random.choice(choices))

    def open_menu(self, *entries):
        self.family.wait(3)  # START is ignored for this long after a win.
        self.family.menu(*entries)

    def confirm_on_the_box(self):
        if self.family.shows("Yes"):
            self.family.choose("Yes")

    def go_on(self):
        """The next step of ordinary play."""
        family, referee, state = self.family, self.referee, self.family.state
        match self.phase:
            case "home":
                self.tap(self.host, "play")
                referee.new_game(self.room.teams)
            case "ready":
                family.press("roll")
            case "rolled":
                family.press("start")
                referee.start(state["describer"])
                self.note_dealt(family.state["words"] or [])
            case "running":
                for _word in range(self.random.randint(0, 4)):
                    before = family.state["words"] or []
                    family.press("got")
                    self.note_dealt([word for word in family.state["words"] or [] if word not in before])
                self.room.run_out() if self.phase == "running" else family.wait(2)
            case "paused":
                family.press("start")
            case "tally" | "foul":
                judges = self.room.with_role("judge")
                judges[0].tap("agree", count=state["got"]) if judges else family.press("start")
                referee.agree(state["got"], foul=state["phase"] == "foul")
            case "over":
                family.wait(3)
                family.press("start")
                referee.playing = False

    def note_dealt(self, words):
        assert not self.referee.dealt & set(words), "a word came twice in a game"
        self.referee.dealt.update(words)

    def interrupt(self):
        """Pause, call a foul, or withdraw it."""
        if self.phase == "running" and self.family.state["seconds_left"] > 2:
            self.family.press("start")
        if self.phase in ("paused", "foul"):
            self.family.press("roll")

    def restart(self):
        if self.phase in ("running", "paused", "tally"):
            self.tap(self.host, "restart")
            self.referee.restart()

    def undo(self):
        turns = self.referee.turns
        if not turns or (self.phase == "home" and self.referee.game not in self.referee.results):
            return
        if self.phase == "home" and not self.referee.won:
            return  # A replay was abandoned, and the referee's notes are of that replay.
        back = 1
        if self.phase in PHASES_WITH_A_MENU and self.random.random() < 0.5:
            back = self.random.randint(1, min(3, len(turns)))
            self.open_menu("Undo last turn", f"{len(turns) - back + 1}. {('Red', 'Blue')[turns[-back].team]}")
            self.confirm_on_the_box()
        else:
            self.tap(self.host, "undo")
        self.referee.teams_are(self.room.teams)
        self.referee.undo(back)

    def correct_a_pawn(self):
        if self.phase not in PHASES_WITH_A_MENU[1:]:
            return
        referee, team, step = self.referee, self.random.randrange(2), self.random.choice([-1, 1])
        position = referee.pawns[team] + step
        other_has_arrived = referee.pawns[1 - team] >= referee.finish
        if 0 <= position < referee.finish and not other_has_arrived:
            self.open_menu("Correct a pawn", ("Red", "Blue")[team])
            self.family.press("got" if step > 0 else "roll", "start")
            referee.put_pawn(team, position)

    def new_game(self):
        if self.phase not in ("home", "over"):
            self.tap(self.host, "home")
            self.referee.playing = False

    def change_describer(self):
        if self.phase in ("ready", "rolled"):
            name = self.random.choice(self.room.teams[self.referee.team])
            self.referee.trade_places(self.family.state["describer"], name)
            self.tap(self.host, "describe", name=name)

    def move_a_player(self):
        team = self.random.randrange(2)
        self.tap(self.host, "place", name=self.random.choice(self.room.teams[team]), team=1 - team)

    def join(self):
        if len(self.phones) < 7:
            name = next(self.new_names)
            self.phones[name] = self.room.join(name)

    def leave(self):
        name = self.family.state["describer"] if self.random.random() < 0.5 else self.random.choice(list(self.phones))
        if name in self.phones and len(self.phones) > 3:
            self.tap(self.phones[name], "leave")
            if self.phones[name].you["stage"] != "seated":
                self.phones.pop(name).drop()

    def cut_power(self):
        self.room.power_cut()
        for phone in self.phones.values():
            phone.connect()

    def check(self):
        referee, state = self.referee, self.family.state
        self.room.deliver()
        history = [
            ([game.position(team) for team in (0, 1)], [(played.turn.describer, played.count) for played in game.log])
            for game in read_history(self.family.data_dir)
        ]
        assert history == referee.history, "the history is wrong"
        assert (self.phase != "home") == referee.playing
        if not referee.playing:
            return
        referee.teams_are(self.room.teams)
        assert [team["position"] for team in state["teams"]] == referee.pawns, "a pawn is on the wrong space"
        assert [team["total"] for team in state["teams"]] == referee.totals()
        assert (self.phase == "over") == referee.won
        if not referee.won:
            expected = {referee.describer} if referee.describer else referee.may_be_next()
            assert state["describer"] in expected, "the wrong player describes"
        self.check_secrets()

    def check_secrets(self):
        for name, phone in self.phones.items():
            self.sent[name].update(word for message, _state in phone.traffic for word in MARKED.findall(message))
            phone.traffic.clear()
            if phone.turn and phone.turn["phase"] == "running" and phone.turn["role"] == "guesser":
                live = set(self.family.state["words"] or []) - set(phone.turn["guessed"])
                assert not live & self.sent[name], "a guesser has been sent a live word"


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_the_box_agrees_with_the_referee_all_evening(new_family, game, seed):
    evening = Evening(new_family, game, seed)
    weights = {
        evening.go_on: 22,
        evening.interrupt: 5,
        evening.restart: 1,
        evening.undo: 2,
        evening.correct_a_pawn: 2,
        evening.new_game: 0.4,
        evening.change_describer: 2,
        evening.move_a_player: 4,
        evening.join: 1.5,
        evening.leave: 1.5,
        evening.cut_power: 1,
    }
    for step in evening.random.choices(list(weights), list(weights.values()), k=STEPS):
        step()
        evening.check()

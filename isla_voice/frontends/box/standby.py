"""A game that sleeps between sittings. It outlives each table, so the engines stay loaded."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from enum import Enum, auto

from isla_voice.intents import Intent
from isla_voice.language.pack import Pack
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.language.wording import word
from isla_voice.messages import (
    Command,
    Cue,
    Gap,
    Input,
    Prompt,
    PromptKind,
    Say,
    Signal,
    Sound,
    Spoken,
)
from isla_voice.table import Reply, Table

_WAKE = Command(Intent.WAKE)
_ASLEEP = Prompt(PromptKind.PAUSED, (Intent.WAKE,), (Intent.WAKE,))
_ECHO_DIES = Gap(1.0)
_LOGGED: dict[Input, str] = {
    Signal.SOUND_LOST: "box_sound_lost",
    Signal.SOUND_BACK: "box_sound_back",
}


class _Phase(Enum):
    AWAKE = auto()
    DROWSY = auto()  # Its goodbye names the wake phrase, which must not wake it.
    ASLEEP = auto()


class Standby:
    def __init__(
        self, lay_table: Callable[[], Table], home_pack: Pack, log: Callable[[str], None]
    ) -> None:
        """`home_pack`'s phrase wakes it too, in case a child left it in a language nobody knows."""
        self._lay_table = lay_table
        self._home_pack = home_pack
        self._log = log
        self._phase = _Phase.ASLEEP
        self._earbud = Signal.PRIVATE_OFF  # Each new table must be told.
        # While it sleeps, a closed table leaves the save free.
        with closing(lay_table()) as self._table:
            self._notices = self._table.take_notices()
        self.settings, self.pack = self._table.settings, self._table.pack  # The family's.
        self._listen_for_waking()

    @property
    def asleep(self) -> bool:
        return self._phase is _Phase.ASLEEP

    async def open(self) -> Reply:
        if not self.settings.traits.box_sleeps:
            return await self._wake(Say(word(self.pack, "box_on_board")))
        self._note("box_asleep")  # Not aloud, since the power may come back in the night.
        return self._sleeping(Sound("sleep"))

    async def take(self, given: Input) -> Reply:
        if given in _LOGGED:
            self._note(_LOGGED[given])
        if given is Signal.PRIVATE_ON or given is Signal.PRIVATE_OFF:
            self._earbud = given
        if self._phase is _Phase.AWAKE:
            reply = self._follow_family(await self._table.take(given))
            return self._fall_asleep(reply) if reply.last else reply
        if self.asleep and given == _WAKE:
            return await self._wake(Sound("wake"))
        if self._phase is _Phase.DROWSY and isinstance(given, Spoken):
            await self._table.take(given)
        elif self._phase is _Phase.DROWSY and given is Signal.PLAYED:
            self.close()
            self._note("box_asleep")
        return self._sleeping()

    def close(self) -> None:
        self._table.close()
        self._phase = _Phase.ASLEEP

    async def _wake(self, herald: Say | Sound) -> Reply:
        self._table, self._phase = self._lay_table(), _Phase.AWAKE
        self._note("box_awake")
        await self._table.take(self._earbud)
        reply = self._follow_family(await self._table.open())
        notices = [notice for notice in self._notices if notice not in reply.cues]
        self._notices = []
        return replace(reply, cues=(herald, *notices, *reply.cues))

    def _fall_asleep(self, farewell: Reply) -> Reply:
        self._phase = _Phase.DROWSY
        self._listen_for_waking()
        goodbye = Say(self._word(farewell.pack, "box_goodbye"))
        cues = (*farewell.cues, goodbye, _ECHO_DIES, Sound("sleep"))
        return Reply(cues, _ASLEEP, farewell.settings, farewell.pack, self._wake_book, paused=True)

    def _follow_family(self, reply: Reply) -> Reply:
        """It sleeps in their language, since the visitors' recogniser may not know their phrase."""
        if not reply.visiting:
            self.settings, self.pack = reply.settings, reply.pack
        return reply

    def _sleeping(self, *cues: Cue) -> Reply:
        return Reply(cues, _ASLEEP, self.settings, self.pack, self._wake_book, paused=True)

    def _listen_for_waking(self) -> None:
        book, own = Phrasebook.of(self.pack, self.settings.words), self.settings.wake_phrase
        usual = [*book.phrases([Intent.WAKE]), *self._home_pack.phrases[_WAKE]]
        sayable = book.words(own)  # Punctuation alone could never wake it.
        self._wake_book = Phrasebook({_WAKE: [own] if sayable else usual}, self.pack.manners)

    def _word(self, pack: Pack, line: str) -> str:
        return word(pack, line, phrase=next(iter(self._wake_book.phrases([Intent.WAKE]))))

    def _note(self, line: str) -> None:
        self._log(self._word(self.pack, line))

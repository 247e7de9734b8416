"""The whole game on standard input and output."""

from isla_voice.awaiting import run_blocking
from isla_voice.conduct.peek import Peek, with_enter
from isla_voice.frontends.terminal.lines import typed_lines
from isla_voice.frontends.terminal.screen import Screen
from isla_voice.language.wording import word
from isla_voice.messages import Say, Signal, Spoken, Typed
from isla_voice.table import Table


def play_typed(table: Table, screen: Screen, logged: bool = False) -> None:
    """If the events are `logged`, they can reach the holder where a screen cannot."""
    run_blocking(_play(table, screen, logged))


async def _play(table: Table, screen: Screen, logged: bool) -> None:
    """Every move is saved as it is made, so the end of input needs nothing more."""
    lines, peek, told = typed_lines(), Peek(with_enter if screen.erases else None), False
    await table.take(Signal.PRIVATE_ON if screen.erases or logged else Signal.PRIVATE_OFF)
    reply = await table.open()
    while True:
        lesson = peek.follow(reply, asked=True)
        screen.peek(peek.shown, reply.pack)
        if reply.peek and not (told or screen.erases):
            told = True
            screen.tell(word(reply.pack, "peek_in_events"))
        for cue in (*reply.cues, *lesson):
            screen.show(cue)
            if isinstance(cue, Say):
                await table.take(Spoken(cue.text, cue.private))
        if reply.last:
            return
        screen.wait(reply)
        while True:
            screen.invite_typing()
            await table.take(Signal.PLAYED)
            if (line := next(lines, None)) is None:
                return
            if line.strip() or not peek.press():
                break
            screen.peek(peek.shown, reply.pack)
        reply = await table.take(Typed(line))

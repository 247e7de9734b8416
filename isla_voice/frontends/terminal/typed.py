"""The whole game on standard input and output."""

from isla_voice.awaiting import run_blocking
from isla_voice.frontends.terminal.lines import typed_lines
from isla_voice.frontends.terminal.screen import Screen
from isla_voice.messages import Say, Signal, Spoken, Typed
from isla_voice.table import Table


def play_typed(table: Table, screen: Screen) -> None:
    run_blocking(_play(table, screen))


async def _play(table: Table, screen: Screen) -> None:
    """Every move is saved as it is made, so the end of input needs nothing more."""
    lines = typed_lines()
    reply = await table.open()
    while True:
        for cue in reply.cues:
            screen.show(cue)
            if isinstance(cue, Say):
                await table.take(Spoken(cue.text, cue.private))
        if reply.last:
            return
        screen.wait(reply)
        screen.invite_typing()
        await table.take(Signal.PLAYED)
        if (line := next(lines, None)) is None:
            return
        reply = await table.take(Typed(line))

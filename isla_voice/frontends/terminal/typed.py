"""The whole game on standard input and output."""

from isla_voice.frontends.terminal.lines import typed_lines
from isla_voice.frontends.terminal.screen import Screen
from isla_voice.messages import Reply, Say
from isla_voice.table import Table


def play_typed(table: Table, screen: Screen) -> None:
    """Every move is saved as it is made, so the end of input needs nothing more."""
    lines = typed_lines()
    reply: Reply | None = table.open()
    while True:
        for cue in reply.cues if reply else ():
            screen.show(cue)
            if isinstance(cue, Say):
                table.spoke(cue)
        if reply and reply.last:
            return
        screen.wait()
        screen.invite_typing()
        table.waiting()
        if (line := next(lines, None)) is None:
            return
        reply = table.read(line)

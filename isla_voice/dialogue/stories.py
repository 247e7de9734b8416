"""Choosing a story, and telling it."""

from isla_voice.dialogue.turn import Turn
from isla_voice.intents import Intent
from isla_voice.language.interpreter import ORDINAL
from isla_voice.language.wording import addressed
from isla_voice.messages import Command, Say
from isla_voice.rules.chance import chance, pick

TITLES_AT_A_TIME = 4
SHORT_VOYAGE = 3  # Tokens to keep. It has room for only one of the story's lines at sea.


def surprise(turn: Turn) -> str:
    """No story comes again until all were heard. A family's own stories come first."""
    pack, heard = turn.pack, turn.state.logbook.stories_heard
    fresh = [story for story in pack.stories if story not in heard] or list(pack.stories)
    own = [story for story in fresh if pack.stories[story].own]
    return pick(own or fresh, chance(turn.state.seed, "story"))


def on_offer(turn: Turn) -> list[Command]:
    """The stories whose titles were last read out."""
    return [Command(Intent.STORY, story) for story in _page(turn) if turn.state.shelf_page]


def meant(turn: Turn, slot: str) -> str:
    """A story's id, from that or from its place among the titles on offer."""
    if not slot.startswith(ORDINAL):
        return slot
    page = _page(turn)
    return page[min(int(slot[1:3]), len(page)) - 1]


def read_titles(turn: Turn, command: Command | None = None) -> None:
    if command and command.slot:
        turn.say("story_unknown")
    turn.change(shelf_page=turn.state.shelf_page + 1)
    titles = [turn.pack.stories[choice.slot].title for choice in on_offer(turn)]
    turn.ask("story_titles", titles=turn.joined(titles, "list_or"))


def begin(turn: Turn) -> None:
    name, shelf = turn.voyage.story, tuple(turn.pack.stories)
    story = turn.pack.stories[name]
    turn.write(lambda book: book.with_story(name, shelf))
    turn.say("story_title", title=story.title)
    if turn.state.settings.narration == "brief":
        turn.say("story_in_brief", treasure=story.treasure)
    else:
        tell(turn, "opening")
        turn.gap(0.5)


def come_back(turn: Turn) -> None:
    """The story's lines are spread over the voyage by how much is kept, whether rightly or not."""
    game, told, settings = turn.game, turn.voyage.lines_told, turn.state.settings
    story = turn.pack.stories.get(turn.voyage.story)
    if not (story and story.at_sea) or settings.narration == "brief" or settings.pace == "brisk":
        return
    lines = story.at_sea
    if game.goal <= SHORT_VOYAGE:
        lines = (pick(lines, chance(game.seed, "at sea")),)
    if told < len(lines) and len(game.kept) * (len(lines) + 1) >= game.goal * (told + 1):
        turn.move(game, lines_told=told + 1)
        turn.gap(0.3)
        turn.cues.append(Say(addressed(lines[told], turn.players)))
        turn.gap(0.5)


def tell(turn: Turn, part: str) -> None:
    # A story may exist in one language only, and the crew can change language at sea.
    if story := turn.pack.stories.get(turn.voyage.story):
        text = addressed(getattr(story, part), turn.players)
        turn.cues.append(Say(text, recording=story.recordings.get(part)))


def _page(turn: Turn) -> list[str]:
    shelf = list(turn.pack.stories)
    pages = [shelf[at : at + TITLES_AT_A_TIME] for at in range(0, len(shelf), TITLES_AT_A_TIME)]
    return pages[max(turn.state.shelf_page - 1, 0) % len(pages)]

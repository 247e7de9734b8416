"""Runs in Home Assistant's own Python. Starts it, adds the game, and relays one turn a line.

The game is added through the Wyoming integration's set-up flow, and each turn goes through an
Assist pipeline, as a speaker's words do once they have been recognised.
"""

import asyncio
import json
import sys
import tempfile

from homeassistant import bootstrap, config_entries, const, core, loader
from homeassistant.auth import auth_manager_from_config
from homeassistant.components import assist_pipeline
from homeassistant.helpers import chat_session, device_registry, entity_registry
from homeassistant.setup import async_setup_component

LOOPBACK = "127.0.0.1"


async def start(folder):
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth_manager_from_config(hass, [], [])
    # Home Assistant is never started for good, so its web server opens no port.
    for domain in ("homeassistant", "wyoming"):
        if not await async_setup_component(hass, domain, {}):
            raise SystemExit(f"Home Assistant could not set up {domain}.")
    return hass


async def add_game(hass, port, language):
    """Returns a pipeline whose agent is the game, and a device to speak from."""
    flows = hass.config_entries.flow
    form = await flows.async_init("wyoming", context={"source": config_entries.SOURCE_USER})
    entry = (await flows.async_configure(form["flow_id"], {"host": LOOPBACK, "port": port}))[
        "result"
    ]
    await hass.async_block_till_done()
    entities = entity_registry.async_get(hass)
    (agent,) = entity_registry.async_entries_for_config_entry(entities, entry.entry_id)
    pipeline = assist_pipeline.async_get_pipeline(hass)
    await assist_pipeline.async_update_pipeline(
        hass, pipeline, conversation_engine=agent.entity_id, conversation_language=language
    )
    device = device_registry.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("wyoming", "kitchen")}
    )
    return assist_pipeline.async_get_pipeline(hass, pipeline.id), device.id


async def converse(hass, pipeline, device, text):
    """Each turn is a new conversation, as it is after a wake word."""
    events, stage = [], assist_pipeline.PipelineStage.INTENT
    run = assist_pipeline.PipelineRun(hass, core.Context(), pipeline, stage, stage, events.append)
    with chat_session.async_get_chat_session(hass, context=run.context) as session:
        turn = assist_pipeline.PipelineInput(
            run=run, session=session, intent_input=text, device_id=device
        )
        await turn.validate()
        await turn.execute()
    (output,) = (event.data["intent_output"] for event in events if event.type == "intent-end")
    return output


async def main(port, language):
    with tempfile.TemporaryDirectory() as folder:
        hass = await start(folder)
        pipeline, device = await add_game(hass, port, language)
        print(const.__version__, flush=True)
        while text := await asyncio.to_thread(sys.stdin.readline):
            print(json.dumps(await converse(hass, pipeline, device, text.strip())), flush=True)
        await hass.async_stop(force=True)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), sys.argv[2]))

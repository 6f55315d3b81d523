"""`armorlab import`: read a stat block into a combatant."""

import argparse
import json
from pathlib import Path

from armorlab.cli.files import read_bytes
from armorlab.cli.page_work import cards_of, opened
from armorlab.convert.card import Card, card_of_reading
from armorlab.document import compact
from armorlab.statblocks import BlockResult, read_stat_block, read_stat_blocks
from armorlab.work.saved.reading import read_json, text_of_file
from armorlab.work.saved.recognizing import COMMANDS, is_our_own, kind_of, link_in


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("import", help="read a Pathfinder, 3.5 or 5e stat block, as text, JSON or YAML")
    parser.add_argument("file", type=Path, metavar="FILE", help="a file with the block, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the whole reading as JSON")
    parser.add_argument("--all", action="store_true", help="print every creature of the file, and not only the first")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    data = read_bytes(args.file)
    if not (args.all or is_our_own(data)):
        reading = read_stat_block(text_of_file(data))
        print(reading.model_dump_json(indent=2) if args.json else _report(card_of_reading(reading)))
        return
    cards, unread = read_cards(data)
    if args.json:
        print(json.dumps([card.model_dump(mode="json", exclude={"actor"}) for card in cards], indent=2))
    else:
        print("\n\n".join(map(_report, cards)))
    if unread:
        raise ValueError("\n".join(f"{block.title} is not read. {block.problem}" for block in unread))


def read_cards(data: bytes) -> tuple[list[Card], list[BlockResult]]:
    """Returns the creatures of any file that the page opens, and the blocks that cannot be read."""
    if is_our_own(data):
        kind = None if link_in(data) else kind_of(read_json(data))
        if kind in COMMANDS:
            raise ValueError(f"this is a {kind}; give it to `armorlab {COMMANDS[kind]}`")
        if kind in ("house rule", "fight"):
            raise ValueError("this is a house rule or a fight's log, and has no creatures to read")
        return cards_of(opened(data)), []
    blocks = read_stat_blocks(text_of_file(data))
    return [card_of_reading(one.reading) for one in blocks if one.reading], [one for one in blocks if not one.reading]


def _report(card: Card) -> str:
    """The combatant, ready to paste into a scenario, and below it whatever needs a second look."""
    combatant = compact(card.combatant)
    # Damage that happens to be the default would look as if it had been lost.
    for written, attack in zip(combatant.get("attacks", []), card.combatant.attacks, strict=True):
        written["damage"] = attack.damage
        for written_extra, extra in zip(written.get("extra", []), attack.extra, strict=True):
            written_extra |= {"damage": extra.damage, "type": extra.type}
    lines = [json.dumps(combatant, indent=2, ensure_ascii=False)]
    for heading, entries in (
        ("Other ways to attack", [way.label for way in card.routines[1:]]),
        ("Guessed", card.guessed),
        ("Left out", card.left_out),
    ):
        if entries:
            lines += ["", f"{heading}:", *(f"- {entry}" for entry in entries)]
    return "\n".join(lines)

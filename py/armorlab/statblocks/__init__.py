"""Reading pasted Pathfinder, 3.5 and 5e stat blocks."""

from armorlab.statblocks.cleaning import MAX_BYTES
from armorlab.statblocks.reader import MAX_BLOCKS, each_stat_block, read_stat_block, read_stat_blocks
from armorlab.statblocks.reading import BlockResult, Reading, Routine

__all__ = [
    "MAX_BLOCKS",
    "MAX_BYTES",
    "BlockResult",
    "Reading",
    "Routine",
    "each_stat_block",
    "read_stat_block",
    "read_stat_blocks",
]

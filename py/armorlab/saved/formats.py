"""The documents that the page stores and exports."""

from typing import Annotated, Any, Literal

from pydantic import Field

from armorlab.document import FORMAT, Combatant, FormatVersion, Scenario
from armorlab.models.base import Model

MAX_ROSTER = 2000


class WorkInHand(Model):
    """All that the page needs to carry on where the user left off."""

    format: FormatVersion = FORMAT
    scenario: dict[str, Any] = Field(default={}, description="The last scenario that was valid.")
    draft: dict[str, Any] = Field(
        default={}, description="The form as typed, in the shape of a scenario. It may be invalid."
    )
    view: str = ""
    panels: dict[str, dict[str, Any]] = Field(
        default={}, description="What each view keeps, such as a fight in progress."
    )
    link: str = Field(
        default="", description="The share link that this work started from, while it is not the user's own."
    )


class KeptCreature(Model):
    format: FormatVersion = FORMAT
    id: Annotated[str, Field(pattern="^[0-9a-z]{1,32}$")]
    combatant: Combatant


class Export(Model):
    """Everything that the page keeps."""

    format: FormatVersion = FORMAT
    kind: Literal["armorlab-export"]
    roster: list[KeptCreature] = Field(default=[], max_length=MAX_ROSTER)
    work: WorkInHand | None = None
    unreadable: dict[str, str] = Field(
        default={}, description="Stored text that could not be read, by its storage key."
    )


def scenario_of(work: WorkInHand) -> Scenario:
    return Scenario.model_validate(work.scenario)

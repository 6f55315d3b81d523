"""What PyScript runs."""

from armorlab.page import start
from armorlab.page.runtime import launch

await launch(start)  # type: ignore[top-level-await]  # noqa: F704

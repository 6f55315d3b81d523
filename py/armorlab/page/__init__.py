"""The page: the only part of Armor Lab that touches the browser."""


async def start() -> None:
    """Returns once typing works."""
    from armorlab.page.app import App

    await App().start()

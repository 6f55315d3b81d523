import pytest
from hypothesis import settings

from armorlab.site import build

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the built site. Tests that change it work on a copy."""
    folder = tmp_path_factory.mktemp("host") / "armor-lab"
    build(folder)
    return folder

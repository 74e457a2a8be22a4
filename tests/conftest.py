import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's corpus and charts, which the project does not hold."""
    folder = Path(os.environ.get("JAZZLOGIC_SHARED", ROOT.parent / "shared"))
    if not (folder / "jazz-corpus").is_dir():
        pytest.skip("the public corpus and charts are absent; set JAZZLOGIC_SHARED to their folder")
    return folder

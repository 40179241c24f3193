import pytest
from playtesters import Playtester


@pytest.fixture(autouse=True)
def everyone_leaves():
    yield
    Playtester.send_home()

import signal

import pytest

pytest.register_assert_rewrite("support.harness")

from support.harness import Project  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the soak tests whole")


def pytest_configure(config):
    """A shell's background job ignores SIGINT, and so would the commands that tests interrupt."""
    if not hasattr(config, "workerinput"):
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


def pytest_unconfigure(config):
    """Ends the output with one plain line of counts."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors = (len(reporter.stats.get(outcome, []))
                                  for outcome in ("passed", "failed", "error"))
        print(f"{passed} passed, {failed + errors} failed")

"""Runs each `async def` test that takes `library` twice: on the Python library and on the JavaScript one."""
import asyncio
import inspect
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "client/python"), str(ROOT / "tests/api")]

from libraries import JavaScript, Python  # noqa: E402

PATIENCE = 120


@pytest.fixture(params=[Python, JavaScript])
def library(request):
    return request.param()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(pyfuncitem.obj).parameters}

    async def run():
        troubles = []
        asyncio.get_running_loop().set_exception_handler(lambda loop, context: troubles.append(context))
        async with arguments["library"], asyncio.timeout(PATIENCE):
            await pyfuncitem.obj(**arguments)
        assert troubles == []

    asyncio.run(run())
    return True

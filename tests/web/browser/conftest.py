import os
import shutil

import pytest
from playwright.async_api import async_playwright

from tests.web.browser.phones import Table, launch


@pytest.fixture
async def table(tmp_path):
    if not shutil.which("chromium"):
        if os.environ.get("PIKE_NEEDS_BROWSER"):
            pytest.fail("PIKE_NEEDS_BROWSER is set, and there is no chromium on PATH")
        pytest.skip("the browser tests need chromium on PATH")
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        table = Table(browser, tmp_path)
        yield table
        await browser.close()
        await table.sharing.stop()
        assert table.faults == []

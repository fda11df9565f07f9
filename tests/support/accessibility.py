"""Checking the page that is open in the browser."""

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 375, "height": 740}


def assert_accessible(page):
    """Fail on a serious or critical axe-core finding, and on a page that is wider than its window."""
    findings = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not findings, "\n".join([page.url, *findings])
    overflow = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert overflow <= 0, f"{page.url} scrolls sideways by {overflow} px"

from playwright.sync_api import expect


def test_the_api_reference_works_with_no_internet(browser, server):
    with browser.new_context() as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{server.url}/reference")
        page.get_by_text("Apply commands: all of them, or none.").click(timeout=30_000)
        expect(page.get_by_text("Idempotency-Key").first).to_be_visible()
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []

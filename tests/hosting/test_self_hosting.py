import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urljoin

import pytest

from tests.hosting.site import CLIENT, NGINX, Site, block, wait_until
from tests.support import postgres
from tests.support.api import TRIO
from turnwright.store.combats import Store
from turnwright.store.database import Database

SETUP = {"system": "dnd5e", "combatants": TRIO}
START = {"commands": [{"type": "start"}]}
needs_nginx = pytest.mark.skipif(
    not NGINX, reason="nginx is not installed, so the proxy set-up is not tested"
)


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    database = request.getfixturevalue("cluster").new_database() if postgres.available() else None
    with Site(tmp_path_factory.mktemp("site")).running(database, workers=True) as running:
        yield running


@needs_nginx
def test_a_table_plays_through_the_proxy(site):
    assert site.link == f"{site.origin}/turns/#key={site.key}"
    assert site.call("PUT", "/combats/caf%C3%A9%201", SETUP)[0] == 201
    status, view = site.call("POST", "/combats/caf%C3%A9%201/commands", START)
    assert (status, view["id"], view["current"]["combatants"]) == (200, "café 1", ["ann"])
    status, refusal = site.call("PUT", "/combats/big", SETUP | {"seed": "x" * 3_000_000})
    assert (status, refusal["error"]["code"]) == (413, "too-large")

    asking = {"Origin": "https://vtt.example", "Access-Control-Request-Method": "PUT"}
    preflight = site.fetch("/turns/api/v1/combats/one", "OPTIONS", headers=asking)
    assert preflight.headers.get_all("Access-Control-Allow-Origin") == ["*"]


@needs_nginx
@pytest.mark.parametrize("page", ["/turns/", "/turns/screen", "/turns/reference"])
def test_a_page_and_its_assets_load_under_the_prefix(site, page):
    answer = site.fetch(page)
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert "max-age" in answer.headers["Strict-Transport-Security"]
    assets = re.findall(r'(?:src|href)="([^"]+\.(?:js|css|svg))"', answer.body.decode())
    assert {site.fetch(urljoin(page, asset)).status for asset in assets} == {200}


@needs_nginx
def test_the_address_works_without_its_last_slash(site):
    assert site.fetch("/turns").headers["Location"] == f"{site.origin}/turns/"


@needs_nginx
def test_the_manifest_names_public_addresses(site):
    manifest = json.loads(site.fetch("/turns/foundry/module.json").body)
    assert manifest["manifest"] == f"{site.origin}/turns/foundry/module.json"
    assert manifest["download"] == f"{site.origin}/turns/foundry/turnwright.zip"
    module = site.fetch(manifest["download"].removeprefix(site.origin)).body
    assert json.loads(zipfile.ZipFile(io.BytesIO(module)).read("module.json")) == manifest


@needs_nginx
def test_the_logs_have_the_clients_address_and_no_key(site):
    site.call("PUT", "/combats/logged", SETUP, X_Forwarded_For="203.0.113.9")
    token = site.call("POST", "/combats/logged/screens")[1]["token"]
    assert site.call("GET", "/screen", key=token)[0] == 200
    assert site.call("GET", "/combats/last", key=f"{site.key}-mistyped")[0] == 401
    wait_until(lambda: "/combats/last" in site.log("access"))
    assert f" {CLIENT} key:club PUT /api/v1/combats/logged 201 " in site.log("turnwright")
    logs = "".join(map(site.log, ("turnwright", "nginx", "access")))
    assert [secret for secret in (site.key, token, "#key=") if secret in logs] == []


@needs_nginx
@pytest.mark.parametrize("workers", [False, True])
def test_a_stop_answers_the_request_in_flight(cluster, tmp_path, workers):
    url = cluster.new_database()

    def is_held_up():
        with store.database.reading() as connection:
            return connection.exec_driver_sql("SELECT count(*) FROM pg_locks WHERE NOT granted").scalar()

    def takes_no_more():
        try:
            return site.fetch("/turns/api/v1/health", timeout=0.5).status == 502
        except TimeoutError:
            return True

    with (
        Site(tmp_path).running(url, workers) as site,
        closing(Store(Database(url))) as store,
        ThreadPoolExecutor() as pool,
    ):
        site.call("PUT", "/combats/one", SETUP)
        with store.opened("key:club", "one"):
            click = pool.submit(site.call, "POST", "/combats/one/commands", START)
            wait_until(is_held_up)
            site.server.terminate()
            wait_until(takes_no_more)
            assert not click.done()
        status, view = click.result()
        assert (status, view["round"], site.server.wait(60)) == (200, 1, 0)
        assert store.read("key:club", "one").revision == view["revision"]
    assert f" {CLIENT} key:club POST /api/v1/combats/one/commands 200 " in site.log("turnwright")
    assert "Traceback" not in site.log("turnwright")


@pytest.mark.skipif(
    not shutil.which("systemd-analyze"), reason="systemd is not installed, so the unit is not checked"
)
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "turnwright.service"
    unit.write_text(block("ini", {"/opt/turnwright/bin/turnwright": f'"{sys.executable}" -m turnwright'}))
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    complaints = [line for line in checked.stderr.splitlines() if unit.name in line]
    assert (checked.returncode, complaints) == (0, [])

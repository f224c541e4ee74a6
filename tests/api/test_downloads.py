import io
import json
import posixpath
import re
import zipfile


def test_the_manifest_names_a_zip_that_holds_all_it_needs(api):
    manifest = api.client.get("/foundry/module.json").json
    assert manifest["download"] == "http://localhost/foundry/turnwright.zip"
    archive = zipfile.ZipFile(io.BytesIO(api.client.get(manifest["download"]).data))
    assert json.loads(archive.read("module.json")) == manifest

    names = set(archive.namelist())
    needed = {*manifest["esmodules"], *manifest["styles"], *(one["path"] for one in manifest["languages"])}
    for name in (name for name in names if name.endswith(".js")):
        imports = re.findall(
            r'^(?:import|export|\}) .*?from "(\.[^"]+)"', archive.read(name).decode(), re.MULTILINE
        )
        needed |= {posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) for path in imports}
    assert len(needed) > 10
    assert needed <= names

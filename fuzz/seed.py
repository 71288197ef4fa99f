#!/usr/bin/env python3
"""Writes each target's starting inputs to corpus/, from the project's own samples."""
import base64
import gzip
import json
import re
import struct
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
TOWNS = {"builtin": ROOT / "shared/town/builtin", "harbour": ROOT / "tests/fixtures/harbour"}


def messages():
    samples = json.loads((ROOT / "shared/protocol/vectors/messages.json").read_bytes())
    return [bytes.fromhex(sample["hex"]) for sample in samples["from_client"]]


def links():
    return map(bytes.fromhex, (ROOT / "shared/cluster/tests/link-2.hex").read_text().split())


def routines():
    texts = (town.joinpath("town.toml").read_text() for town in TOWNS.values())
    return [found.encode() for text in texts for found in re.findall(r'"(\d[\d:]{3,4} [^"]*)"', text)]


def maps():
    cells = [1, 2, 0, 0x80000001]
    raw = struct.pack("<4I", *cells)
    # A Zstandard frame with one block, stored as it is.
    zstd = b"\x28\xb5\x2f\xfd\x20\x10\x81\x00\x00" + raw
    packed = {"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw), "zstd": zstd}
    csv = ",".join(map(str, cells))
    data = [
        f'<data encoding="csv">{csv}</data>',
        f'<data encoding="csv"><chunk x="-2" y="0" width="2" height="2">{csv}</chunk></data>',
        "<data>" + "".join(f'<tile gid="{cell}"/>' for cell in cells) + "</data>",
        *(f'<data encoding="base64" compression="{k}">{base64.b64encode(v).decode()}</data>' for k, v in packed.items()),
    ]
    tileset = (
        '<tileset name="a" tilewidth="16" tileheight="16" tilecount="2" columns="2">'
        '<image source="a.png" width="32" height="16"/><tile id="1">'
        '<properties><property name="collides" type="bool" value="true"/></properties>'
        '<animation><frame tileid="0" duration="90"/></animation></tile></tileset>'
    )
    for layer in data:
        yield (
            f'<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" '
            f'infinite="{int("chunk" in layer)}"><tileset firstgid="1" source="a.tsx"/>'
            f'<group offsetx="0"><layer name="ground" width="2" height="2">{layer}</layer></group>'
            '<objectgroup name="collision"><object x="0" y="0" width="16" height="16" rotation="0"/>'
            '<object gid="2" x="0" y="32" width="16" height="16"/>'
            f'<object class="arrival" x="8" y="24"><point/></object></objectgroup></map>\0{tileset}'
        ).encode()
    harbour = json.loads((TOWNS["harbour"] / "harbour.tmj").read_bytes())
    beside = json.loads((TOWNS["harbour"] / "art/quay.tsj").read_bytes())
    yield (json.dumps(harbour).replace("art/quay.tsj", "a.tsj") + "\0" + json.dumps(beside)).encode()


def towns():
    for name, folder in TOWNS.items():
        for file in sorted(folder.rglob("*.*")):
            yield f"{name}/{file.relative_to(folder)}\n".encode() + file.read_bytes()


for target, seeds in {"message": messages, "link": links, "routine": routines, "map": maps, "town": towns}.items():
    corpus = HERE / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)

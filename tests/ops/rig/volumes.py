"""A ConfigMap on disk, as a kubelet lays it out."""

import base64
from pathlib import Path

from .programs import Json


def project(config_map: Json, items: Json, folder: Path) -> None:
    """Each file is a link through `..data`, which is swapped in one step when the ConfigMap changes."""
    version = folder / f"..{config_map['metadata']['resourceVersion']}"
    if version.exists():
        return
    files = {name: text.encode() for name, text in config_map.get("data", {}).items()}
    files |= {name: base64.b64decode(text) for name, text in config_map.get("binaryData", {}).items()}
    if items:
        files = {item["path"]: files[item["key"]] for item in items}
    version.mkdir(parents=True)
    for name, content in files.items():
        (version / name).write_bytes(content)
        if not (folder / name).is_symlink():
            (folder / name).symlink_to(f"..data/{name}")
    (folder / "..next").symlink_to(version.name)
    (folder / "..next").replace(folder / "..data")

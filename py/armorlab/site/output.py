"""Writes a site over its earlier build, and removes nothing but what that build wrote."""

from pathlib import Path

from armorlab.site.sources import files_under

_RECORD = ".armorlab-build"


def check(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise ValueError(f"{target} is a file. Name a new or empty folder for the site.")
    if target.is_dir() and not (target / _RECORD).is_file() and any(path.name != ".git" for path in target.iterdir()):
        raise ValueError(f"{target} holds files that are not from an earlier build. Name a new or empty folder.")


def write(target: Path, files: dict[str, bytes]) -> None:
    target.mkdir(parents=True, exist_ok=True)
    record = target / _RECORD
    earlier = set(record.read_text(encoding="utf-8").splitlines()) if record.is_file() else set()
    for name, path in files_under(target).items():
        if name in earlier and name not in files:
            _remove(path, target)
    # The record comes first, so that a build that is cut short can be run again.
    record.write_text("\n".join(files), encoding="utf-8")
    for name, content in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content)


def _remove(file: Path, target: Path) -> None:
    """Removes a file, and the folders that this leaves empty."""
    file.unlink()
    folder = file.parent
    while folder != target and not any(folder.iterdir()):
        folder.rmdir()
        folder = folder.parent

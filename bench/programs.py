"""Finding, building or installing the generators."""

import json
import re
import shutil
import sys
import tarfile
from pathlib import Path

from commands import BENCH, ROOT, WORK, BenchError, progress, run

CONDA_VERSIONS = {"hugo": "0.162.1", "mdbook": "0.5.2"}
# The first released version, and the last.
COMMITS = {"released": "f305c90", "last": "77a7c4e"}


def locate(name: str) -> Path:
    """The executable of `relbook`, one of its `COMMITS`, `hugo`, `mdbook` or `sphinx`."""
    if name == "relbook":
        return build_relbook(ROOT, "dist")
    if name in COMMITS:
        # In those commits, the `release` profile has the settings that `dist` has here.
        return build_relbook(source_at(COMMITS[name]), "release")
    if name == "sphinx":
        return install_sphinx()
    found = shutil.which(name)
    return Path(found).absolute() if found else install_from_conda(name)


def version(name: str, program: Path) -> str:
    output = run(program, "version" if name == "hugo" else "--version").stdout
    number = re.search(r"\d+(\.\d+)+", output)
    return number[0] if number else output.strip()


def source_at(commit: str) -> Path:
    folder = WORK / "tools" / f"relbook-{commit}"
    if not folder.exists():
        archive = folder.with_suffix(".tar")
        archive.parent.mkdir(parents=True, exist_ok=True)
        run("git", "archive", "--output", archive, commit)
        with tarfile.open(archive) as source:
            source.extractall(folder, filter="data")
    return folder


def build_relbook(source: Path, profile: str) -> Path:
    if not shutil.which("cargo"):
        raise BenchError("cargo is not on PATH: install Rust, or pass --relbook PATH")
    progress(f"building relbook in {source}")
    flags = ["--profile", profile, "--locked", "--message-format=json-render-diagnostics"]
    cargo = run("cargo", "build", *flags, "--target-dir", source / "target", cwd=source)
    # Cargo's settings can add a folder for the platform, so take the path that it reports.
    for message in map(json.loads, cargo.stdout.splitlines()):
        if message.get("executable") and message["target"]["name"] == "relbook":
            return Path(message["executable"])
    raise BenchError("cargo built no executable named relbook")


def install_from_conda(name: str) -> Path:
    prefix = WORK / "tools" / f"{name}-{CONDA_VERSIONS[name]}"
    program = prefix / "bin" / name
    if not program.exists():
        if not shutil.which("micromamba"):
            raise BenchError(
                f"{name} is not on PATH, and neither is micromamba, which would install it from "
                "conda-forge: install one of the two, or choose other rows with --only"
            )
        progress(f"installing {name} from conda-forge")
        if prefix.exists():
            shutil.rmtree(prefix)
        package = f"{name}={CONDA_VERSIONS[name]}"
        run("micromamba", "create", "--yes", "--prefix", prefix, "-c", "conda-forge", package)
    return program


def install_sphinx() -> Path:
    venv = WORK / "tools" / "sphinx"
    wanted, installed = BENCH / "requirements-sphinx.txt", venv / "requirements.txt"
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        progress("installing Sphinx with pip")
        run(sys.executable, "-m", "venv", "--clear", venv)
        run(venv / "bin" / "python", "-m", "pip", "install", "--requirement", wanted)
        shutil.copyfile(wanted, installed)
    return venv / "bin" / "sphinx-build"

"""Builds the Go binary into a wheel, and puts its source into an sdist."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

BINARY = "fabula.exe" if os.name == "nt" else "fabula"


class BundleBinary(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        module = root / "go" if (root / "go").is_dir() else root.parent
        self.scratch = tempfile.TemporaryDirectory()
        build_data["force_include"][str(module / "LICENSE")] = (
            "go/LICENSE" if self.target_name == "sdist" else "fabula/LICENSE"
        )
        if self.target_name == "sdist":
            for file in go_sources(module):
                build_data["force_include"][str(file)] = f"go/{file.relative_to(module).as_posix()}"
        elif version == "editable":
            build(module, root / "src/fabula/bin" / BINARY)
        else:
            binary = Path(self.scratch.name) / BINARY
            build(module, binary)
            build_data["force_include"][str(binary)] = f"fabula/bin/{BINARY}"
            build_data.update(pure_python=False, tag=f"py3-none-{next(iter(platform_tags()))}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


def go(module: Path, *args: str) -> str:
    if not shutil.which("go"):
        raise RuntimeError("Building fabula needs Go (https://go.dev/dl). A wheel installs without it.")
    environment = {**os.environ, "CGO_ENABLED": "0"}
    return subprocess.check_output(["go", *args], cwd=module, env=environment, text=True)


def build(module: Path, binary: Path) -> None:
    go(module, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", str(binary), "./cmd/fabula")


def go_sources(module: Path) -> list[Path]:
    each_file = "{{range .GoFiles}}@{{end}}{{range .IgnoredGoFiles}}@{{end}}{{range .EmbedFiles}}@{{end}}"
    template = "{{if and .Module .Module.Main}}" + each_file.replace("@", "{{$.Dir}}/{{.}}\n") + "{{end}}"
    listed = go(module, "list", "-deps", "-buildvcs=false", "-f", template, "./cmd/fabula")
    return [module / "go.mod", module / "go.sum", *(Path(line) for line in listed.splitlines() if line)]

"""Installs packages into an environment: with uv, which is quick, or else with pip."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

# pip's settings that uv takes from a variable, and what uv wants between several values.
_UV_VARIABLES = {
    "index-url": ("UV_DEFAULT_INDEX", None),
    "extra-index-url": ("UV_INDEX", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "constraint": ("UV_CONSTRAINT", " "),
    "cert": ("SSL_CERT_FILE", None),
    "client-cert": ("SSL_CLIENT_CERT", None),
}
# pip's settings that have no bearing on what is installed, or from where.
_IMMATERIAL = {
    "break-system-packages",
    "cache-dir",
    "default-timeout",
    "disable-pip-version-check",
    "no-cache-dir",
    "no-color",
    "no-input",
    "progress-bar",
    "require-virtualenv",
    "retries",
    "root-user-action",
    "timeout",
}
# What pip prints, the cause, and whether other versions might install. The first match counts.
_CAUSES = [
    (r"No space left|not enough space|quota exceeded", "The disk is full.", False),
    (
        r"Permission denied|Access is denied|Read-only file system",
        "A file could not be written. Move Holecard to a folder of your own, and try again.",
        False,
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "The package index's certificate is not trusted. Check the clock, and any proxy.",
        False,
    ),
    (
        r"Retry\(total=0|Max retries exceeded|^\S*ReadTimeoutError",
        "The package index did not answer. Check the connection, and try again.",
        False,
    ),
    (
        r"No matching distribution|ResolutionImpossible",
        "pip found no version of a package that suits this computer and Python.",
        True,
    ),
    (
        r"Failed (building|to build)|did not run successfully",
        "A package has no ready-made build for this computer and Python, and did not compile.",
        True,
    ),
    (r"", "pip gives the reason above.", True),
]


def install(python: Path, project: str, pins: Path) -> None:
    """Install the project beside `pins` as editable, or exit with the reason."""
    folder, pinned = pins.parent, ["--constraint", pins.name]
    say("[2/3] Fetching the installer")
    pip, settings = _pip(python)
    pip_install = [*pip, "install", "--disable-pip-version-check", "--prefer-binary"]
    variables = _uv_variables(settings)
    fetch_uv = [*pip_install, "--quiet", "--only-binary", ":all:", *pinned, "uv"]
    has_uv = variables is not None and output_of(*fetch_uv, inside=folder) is not None
    say("[3/3] Installing Holecard's packages")
    if has_uv:
        uv = [python, "-m", "uv", "pip", "install", "--no-config", "--python", python]
        # pip is installed too, for developers to use. If a package has no wheel, uv fails and pip
        # takes over, since its failures can be explained.
        uv += ["--only-binary", ":all:", *pinned, "--editable", project, "pip"]
        if subprocess.call([*map(str, uv)], cwd=folder, env=variables, stdout=sys.stderr) == 0:
            return
    say("Using pip, which is slower than uv and may take a few minutes.")
    pip_install += ["--editable", project]
    failure = _failure_of([*pip_install, *pinned], folder)
    if failure and failure[1] and not os.environ.get("CI"):
        # A Python that is newer than the pins may have no builds of them.
        say("The pinned versions did not install; trying the newest.")
        failure = _failure_of(pip_install, folder)
    if failure:
        sys.exit(f"Holecard could not be installed. {failure[0]}\nSee docs/installing.md.")


def _uv_variables(pip_config: "str | None") -> "dict[str, str] | None":
    """The environment in which uv obeys `pip config list`, or None if only pip can obey it."""
    if pip_config is None:
        return None
    settings = {}
    for section in ("global", "install", ":env:"):
        for name, value in re.findall(rf"^{section}\.([\w-]+)=(.*)$", pip_config, re.MULTILINE):
            settings[name] = ast.literal_eval(value) or settings.get(name)
    variables = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("UV_") or name == "UV_CACHE_DIR"
    }
    # Like pip, take the best version on any index.
    variables["UV_INDEX_STRATEGY"] = "unsafe-best-match"
    for name, value in settings.items():
        if not value or name in _IMMATERIAL:
            continue
        if name not in _UV_VARIABLES:
            return None
        variable, between = _UV_VARIABLES[name]
        variables[variable] = between.join(value.split()) if between else value
    return variables


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def output_of(*command: object, inside: "Path | None" = None) -> "str | None":
    """What the command prints, or None if it fails."""
    try:
        ran = subprocess.run(
            [*map(str, command)], cwd=inside, capture_output=True, errors="replace"
        )
    except OSError:
        return None
    return None if ran.returncode else ran.stdout


def _pip(python: Path) -> "tuple[list[object], str | None]":
    """A command that runs pip on the environment, and its settings. Borrowing a pip is quickest."""
    own = [python, "-m", "pip"]
    for pip in (own, [sys.executable, "-m", "pip", "--python", python]):
        settings = output_of(*pip, "config", "list")
        if settings is not None:
            return pip, settings
    if subprocess.call([str(python), "-m", "ensurepip"], stdout=sys.stderr):
        sys.exit("This Python has no pip. On Debian or Ubuntu, install the python3-venv package.")
    return own, output_of(*own, "config", "list")


def _failure_of(command: "list[object]", folder: Path) -> "tuple[str, bool] | None":
    """Run pip in view. If it fails, give the cause, and whether other versions might install."""
    printed = ""
    with subprocess.Popen(
        [*map(str, command)],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as pip:
        for line in pip.stdout:
            say(line.rstrip())
            printed += line
    if pip.returncode == 0:
        return None
    return next(
        (cause, retry) for sign, cause, retry in _CAUSES if re.search(sign, printed, re.MULTILINE)
    )

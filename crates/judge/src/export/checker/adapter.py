"""Made by castout. Runs the task's own checker, which is in FILES below, with the arguments that it
expects, and gives its reply to the judge."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import NamedTuple


class Settings(NamedTuple):
    judge: str
    kind: str
    points: str
    arguments: list[bytes]
    # The points that each test is worth, by the CRC-32 of its input.
    worths: dict[int, float]
    files: dict[bytes, bytes]


def share_of(points: float, full: float) -> float:
    if not 0 <= points <= full * (1 + 1e-9):
        sys.exit(f"the checker gave {points} out of {full}")
    return 1 if points >= full * (1 - 1e-9) else points / full


def share_of_own(settings: Settings, points: float, test: str) -> float:
    if settings.points == "percent":
        return share_of(points, 100)
    if settings.points == "share or points" and points <= 1:
        return share_of(points, 1)
    worth = settings.worths.get(zlib.crc32(Path(test).read_bytes()))
    return share_of(points, worth or points)


def split_number(text: bytes) -> tuple[float, bytes]:
    number, *rest = text.split(maxsplit=1)
    return float(number), b"".join(rest)


def ask(settings: Settings, given: bytes, folder: Path) -> tuple[float, bytes]:
    """The share of the test that an output earns, and the checker's message."""
    test, answer, output = sys.argv[1], sys.argv[2], str(folder / "output")
    given = given.replace(b"\r\n", b"\n")
    Path(output).write_bytes(given)
    for name, text in settings.files.items():
        (folder / os.fsdecode(name)).write_bytes(text)
    arguments = {
        "testlib": [test, output, answer],
        "cms": [test, answer, output],
        "kilonova-legacy": [output, answer, test],
        "kattis": [test, answer, f"{folder}/"],
    }[settings.kind] + [os.fsdecode(argument) for argument in settings.arguments]
    command = [sys.executable, "-B", str(folder / "__main__.py"), *arguments]
    run = subprocess.run(command, input=given, capture_output=True, check=False)
    reply, message = (settings.kind, run.returncode), run.stderr.strip()

    def read(name: str) -> bytes:
        return (folder / name).read_bytes().strip() if (folder / name).exists() else b""

    if settings.kind == "testlib" and run.returncode in (0, 1, 2, 4, 8):
        return float(run.returncode == 0), message
    if reply == ("testlib", 7):
        points, message = split_number(message.replace(b"points", b"", 1))
        return points and share_of_own(settings, points, test), message
    if reply == ("cms", 0):
        return share_of(split_number(run.stdout)[0], 1), message
    if reply == ("kilonova-legacy", 0):
        points, message = split_number(run.stdout)
        return share_of(points, 100), message
    message = read("judgemessage.txt") + message
    if reply == ("kattis", 43):
        return 0, message
    if reply == ("kattis", 42) and read("score.txt"):
        return share_of_own(settings, float(read("score.txt")), test), message
    if reply == ("kattis", 42):
        return share_of(float(read("score_multiplier.txt") or 1), 1), message
    sys.exit(f"the checker failed: {message.decode(errors='replace')}")


def main(settings: Settings) -> None:
    is_kilonova, third = settings.judge == "kilonova", Path(sys.argv[3])
    given = third.read_bytes() if is_kilonova else sys.stdin.buffer.read()
    with tempfile.TemporaryDirectory(dir="." if is_kilonova else third) as folder:
        share, message = ask(settings, given, Path(folder))
    if is_kilonova:
        print(share)
        sys.stderr.buffer.write(message)
        return
    (third / "judgemessage.txt").write_bytes(message)
    if share == 0 or (settings.judge == "pass-fail" and share < 1):
        sys.exit(43)
    if settings.judge == "scoring":
        flags = dict(flag.partition("=")[::2] for flag in sys.argv[4:])
        worth = float(flags.get("castout_worth", 1))
        (third / "score.txt").write_text(f"{share * worth}\n")
    sys.exit(42)

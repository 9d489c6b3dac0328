import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[3]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def project():
    return PROJECT


@pytest.fixture
def command():
    def run(*arguments):
        line = [sys.executable, "-m", "hardnut", *arguments]
        return subprocess.run(line, capture_output=True, text=True, check=False)

    return run

import subprocess
import sys

import pytest

import fabula

PLAN = {"stateIntents": {"inventory": {"add": ["Brass lantern"]}}}


def test_a_refusal_is_a_result():
    shown = fabula.reconcile({"plan": PLAN, "writerOutput": {"narrative": "You lift the brass lantern."}})
    unshown = fabula.reconcile({"plan": PLAN, "writerOutput": {"narrative": "Nothing happens."}})
    assert shown["inventoryAdded"] == ["Brass lantern"]
    assert unshown["inventoryAdded"] == []
    assert unshown["reconciliationDiagnostics"]


def test_lint_passes_an_empty_document():
    assert fabula.lint({})["issues"] == []


@pytest.mark.parametrize("guard", [fabula.reconcile, fabula.lint])
def test_unreadable_input_names_the_key(guard):
    with pytest.raises(ValueError, match="misspelt"):
        guard({"misspelt": 1})


def test_the_command_is_the_binary():
    done = subprocess.run([sys.executable, "-m", "fabula", "lint"], input="{", capture_output=True, text=True)
    assert (done.returncode, done.stderr[:7]) == (2, "fabula:")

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


def test_the_next_state_is_the_next_pages_previous_one():
    page = {"plan": PLAN, "writerOutput": {"narrative": "You lift the lantern."}, "apply": True}
    state = fabula.reconcile(page)["nextState"]
    assert state["inventory"] == [{"id": "inv-1", "text": "Brass lantern"}]
    again = fabula.reconcile({**page, "previousState": state})
    assert again["reconciliationDiagnostics"][0]["code"] == "DUPLICATE_ADDITION"
    assert again["nextState"] == state


def test_a_missing_binary_or_a_document_as_text_is_named(tmp_path):
    with pytest.raises(RuntimeError, match="Set FABULA_BINARY"):
        fabula.lint({}, binary=tmp_path / "nothing")
    with pytest.raises(TypeError, match="must be a dict"):
        fabula.lint("{}")


def test_lint_passes_an_empty_document():
    assert fabula.lint({})["issues"] == []


@pytest.mark.parametrize("guard", [fabula.reconcile, fabula.lint])
def test_unreadable_input_names_the_key(guard):
    with pytest.raises(ValueError, match=r"^misspelt: unknown key"):
        guard({"misspelt": 1})


def test_the_command_is_the_binary():
    done = subprocess.run([sys.executable, "-m", "fabula", "lint"], input="{", capture_output=True, text=True)
    assert (done.returncode, done.stderr[:7]) == (2, "fabula:")

"""Steps a second of random play: QMEnv, a bare loop over the bridge, and TextWorldExpress.

    python python/benchmarks/steps.py [QUEST...]

TextWorldExpress (`pip install textworld-express`, and Java) is left out where it is not installed.
It plays other games, so its figure compares what a step costs a user, not two engines on one task.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Generator
from importlib.util import find_spec
from pathlib import Path

import fabula
from _fabula_binary import find_binary

STEPS_A_GAME, STEPS_A_ROUND, ROUNDS, WARM_UP_ROUNDS = 200, 2000, 15, 5

Player = Generator[None, None, None]  # yields after each step


def bare_loop(quest: str) -> Player:
    command = [find_binary(), "bridge", quest]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bridge:
        assert bridge.stdin and bridge.stdout
        send, flush, receive = bridge.stdin.write, bridge.stdin.flush, bridge.stdout.readline
        receive()
        pick = random.Random(1).randrange
        while True:
            send(b'{"op":"reset","seed":"%d"}\n' % pick(10**6))
            flush()
            state = json.loads(receive())
            for _ in range(STEPS_A_GAME):
                send(state["choices"][pick(len(state["choices"]))]["id"].encode() + b"\n")
                flush()
                state = json.loads(receive())
                yield
                if state["gameEnded"]:
                    break


def qm_env(quest: str) -> Player:
    with fabula.QMEnv(quest) as env:
        pick = random.Random(1).randrange
        while True:
            state = env.reset(pick(10**6))
            for _ in range(STEPS_A_GAME):
                state = env.step(1 + pick(len(state["choices"])))
                yield
                if state["gameEnded"]:
                    break


def text_world_express(game: str) -> Player:
    from textworld_express import TextWorldExpressEnv

    env = TextWorldExpressEnv(envStepLimit=STEPS_A_GAME)
    try:
        env.load(gameName=game, gameParams="")
        pick = random.Random(1).randrange
        while True:
            _, info = env.reset(seed=pick(1000), gameFold="train")
            done = False
            while not done:
                _, _, done, info = env.step(info["validActions"][pick(len(info["validActions"]))])
                yield
    finally:
        env.close()


def rate(player: Player) -> float:
    began = time.perf_counter()
    for _ in range(STEPS_A_ROUND):
        next(player)
    return STEPS_A_ROUND / (time.perf_counter() - began)


def main() -> None:
    players: dict[str, Player] = {}
    for quest in sys.argv[1:] or ["demo"]:
        players[f"QMEnv, {Path(quest).name}"] = qm_env(quest)
        players[f"bare loop, {Path(quest).name}"] = bare_loop(quest)
    if find_spec("textworld_express"):
        players |= {f"TextWorldExpress, {g}": text_world_express(g) for g in ("coin", "twc", "cookingworld")}
    # In turns, so that a busy machine slows them all alike.
    rounds = [[rate(player) for player in players.values()] for _ in range(WARM_UP_ROUNDS + ROUNDS)]
    for (name, player), rates in zip(
        players.items(), zip(*rounds[WARM_UP_ROUNDS:], strict=True), strict=True
    ):
        print(f"{statistics.median(rates):10,.0f} steps/s  {name}")
        player.close()


if __name__ == "__main__":
    main()

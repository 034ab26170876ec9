import gc
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading

import kouten
import numpy as np
import pytest
from shapes import CUBE_TRIANGLES, CUBE_VERTICES, cube, pose


def height(target):
    return target.cast(np.tile([0, 5, 0], (50_000, 1)), [0, -1, 0]).point[-1, 1]


def test_objects_keep_what_they_need():
    vertices = CUBE_VERTICES.copy()
    scene = kouten.Scene([(kouten.Collider(vertices, CUBE_TRIANGLES), pose([0, 2, 0]))])
    vertices[:] = np.nan
    gc.collect()
    assert height(scene) == 3


def test_a_pickled_scene_still_shares_its_collider():
    room = cube(hollow=True)
    scene = pickle.loads(pickle.dumps(kouten.Scene([room, (room, pose([0, 2, 0]))])))
    assert scene.colliders[0] is scene.colliders[1]
    assert height(scene) == 3
    assert not scene.contains([0, 0, 0])


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_share_out_the_work(method):
    assert height(cube()) == 1  # The threads that this starts do not exist in a forked child.
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(height, [cube(2), kouten.Scene([cube(3)])]).get(timeout=60) == [2, 3]


ENDLESS = np.broadcast_to([0.1, 0.2, 0.3], (2_000_000_000, 3))


@pytest.mark.parametrize(
    "call",
    [
        lambda c: c.cast_any(ENDLESS, ENDLESS),
        lambda c: c.contains(ENDLESS),
        lambda c: kouten.collides(c, c, pose_b=np.broadcast_to(pose([1, 0, 0]), (len(ENDLESS), 4, 4))),
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(call):
    # The timer's thread can raise the signal only if the call has released the GIL.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    collider, results = cube(), []
    with pytest.raises(KeyboardInterrupt) as stop:
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        results.append(call(collider))
    signal.signal(signal.SIGINT, previous)
    assert not results
    assert "_core." in str(stop.traceback[-1].statement)
    assert height(collider) == 1


def test_the_interpreter_may_exit_while_daemon_threads_are_at_work():
    program = """if True:
        import threading, time, kouten, numpy as np
        triangle = kouten.Collider(np.eye(3), [[0, 1, 2]])
        def work(rows):
            while True:
                triangle.cast_any(np.broadcast_to([0.1, 0.2, 0.3], (rows, 3)), [1, 1, 1])
        for rows in (1, 10_000, 2_000_000_000):
            threading.Thread(target=work, args=[rows], daemon=True).start()
        time.sleep(0.2)
    """
    outcome = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (outcome.returncode, outcome.stderr) == (0, b"")

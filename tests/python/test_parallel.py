import os
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import joblib
import numpy as np
import pytest
from dask.distributed import Client
from numpy.testing import assert_allclose

import pendula
from scenarios import BLOW_UP, CASES, ENDLESS, OSCILLATOR

SWEPT = {**OSCILLATOR, "sweep": {"w": {"from": 1, "to": 4, "count": 7}}}
EXPECTED = np.cos(np.linspace(1, 4, 7))


def test_a_simulation_and_what_it_gives_can_be_pickled():
    sim = pendula.load(OSCILLATOR, set={"w": 2}, method="dopri5")
    copy, out = pickle.loads(pickle.dumps((sim, sim.run("x"))))
    assert copy.run("x")["x"].tolist() == out["x"].tolist()
    assert pickle.loads(pickle.dumps(sim.params)) == {"A": 1, "w": 2}


def test_threads_share_a_simulation_and_get_the_same_bits():
    # Curved outlines are where a compiled model fills its caches.
    sim = pendula.load(CASES / "soft-ellipses.json")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: np.array(list(sim.run(until=1).values())), range(8)))
        assert set(pool.map(lambda name: pendula.load(name).title, ["pendulum"] * 4)) == {"Pendulum"}
    alone = np.array(list(sim.run(until=1).values()))
    assert all(np.array_equal(result, alone) for result in results)


def test_other_threads_run_during_a_call_of_the_core():
    """The call below never ends by itself: only a thread that gets to run within it can stop it."""
    with pendula.load(ENDLESS)._start() as run:
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            run.native.advance(1e4, 2**62)


@pytest.mark.parametrize(
    "work",
    [
        lambda sim: sim.run(at=1e4, set={"w": 1}),
        lambda sim: sim.run(at=1e4, jobs=2),
        lambda sim: sim.verify(set={"w": 1}),
        lambda sim: sim.study("lyapunov", set={"w": 1}),
        lambda sim: sim.svg(),
    ],
    ids=["run", "sweep", "verify", "study", "still"],
)
def test_ctrl_c_interrupts_and_leaves_the_simulation_usable(work):
    sim = pendula.load({**ENDLESS, "sweep": {"w": [1, 2, 3]}})
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work(sim)
    while any(thread.name.startswith("pendula") for thread in threading.enumerate()):
        time.sleep(0.01)
    assert sim.read("x''", set={"w": 2}) == -4
    assert pendula.load("pendulum").title == "Pendulum"


def test_joblib():
    runs = pendula.load(SWEPT).sweep()
    assert_allclose(joblib.Parallel(2)(joblib.delayed(run.read)("x", at=1) for run in runs), EXPECTED, atol=1e-10)


def test_a_sweep_on_a_dask_cluster():
    with Client(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as client:
        tables = client.gather(client.map(lambda run: run.run("x", at=1), pendula.load(SWEPT).sweep()))
        with pytest.raises(pendula.RunError) as caught:
            client.submit(pendula.load(BLOW_UP).run, "x", at=[0.5, 2]).result()
    assert_allclose([table["x"][0] for table in tables], EXPECTED, atol=1e-10)
    assert [table["w"][0] for table in tables] == [1, 1.5, 2, 2.5, 3, 3.5, 4]
    assert caught.value.rows["x"] == pytest.approx([2])

import os

from carnet.runs import logs

TOKEN = "ghp_" + "a1" * 18


def test_a_secret_that_arrives_in_pieces_is_never_written(world):
    log = logs.Log(world.home, 1)
    log.add(f"\x1b[1mready\x1b[0m\nthe token is {TOKEN[:12]}".encode())
    log.save()
    assert logs.read(world.home, 1) == "ready\n"
    log.add(f"{TOKEN[12:]} \xff".encode("latin-1"))
    log.save(ended=True)
    assert logs.read(world.home, 1) == "ready\nthe token is [redacted] \ufffd"
    assert os.stat(world.home.path("runs", "1.log")).st_mode & 0o777 == 0o600


def test_only_the_end_is_kept_and_the_cut_leaves_no_part_of_a_secret(world):
    log = logs.Log(world.home, 1)
    for _ in range(20):
        log.add(f"{TOKEN}\n".encode() * 1000)
    log.add(b"the end\n")
    log.save()
    text = logs.read(world.home, 1)
    assert len(text) <= logs.LONGEST and text.endswith("the end\n") and "a1" not in text


def test_a_resumed_run_adds_to_its_log_and_is_judged_on_its_own_output(world):
    for line in (b"out of quota\n", b"no such file\n"):
        log = logs.Log(world.home, 1)
        log.add(line)
        log.save()
    assert (logs.read(world.home, 1), log.output) == ("out of quota\nno such file\n", "no such file\n")


def test_what_a_log_gained_after_its_start_was_cut():
    lines = [f"line {number}\n" for number in range(1000)]
    assert logs.gained("".join(lines[:998]), "".join(lines[500:])) == "line 998\nline 999\n"

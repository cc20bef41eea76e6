"""Waiting for a condition, with a deadline generous enough for a busy machine."""

import time

DEADLINE = 60


def wait_until(condition, failure="the condition never held", timeout=DEADLINE):
    """Returns the first true value of `condition()`. `failure` is a message, or a function that makes one."""
    end = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > end:
            raise AssertionError(f"After {timeout} s, {failure() if callable(failure) else failure}")
        time.sleep(0.1)
    return value

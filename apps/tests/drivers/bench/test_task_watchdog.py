import pytest
from firmware import E_OBJ, E_PAR, OK


@pytest.mark.parametrize("timeout", [3, 2000])
def test_the_task_that_stops_feeding_is_named(bench, board, timeout):
    board.begin(1, "watchdog_feed_for", 25, 20, 100000)
    board.begin(2, "watchdog_feed_for", timeout, timeout, 3)
    assert board.finish(2) == OK
    answered = bench.now
    bench.console.expect("!!", within=3)
    assert -0.003 < bench.now - answered - timeout / 1000 < 0.003
    assert f"task SECOND_WORKER has not fed its watchdog for {timeout} ms" in bench.expect_crash()


def test_a_task_that_is_no_longer_watched_may_rest(bench, board):
    assert board.watchdog_stop(1) == E_OBJ and board.watchdog_feed_for(0) == E_PAR
    board.begin(1, "watchdog_feed_for", 100)
    assert board.finish(1) == board.watchdog_stop(1) == OK
    bench.advance(0.5)
    assert board.watchdog_stop(1) == E_OBJ


def test_the_board_resets_if_interrupts_stop(bench, board):
    assert board.watchdog_feed_for(10_000) == OK
    board.begin(0, "hang_locked")
    bench.expect_reset(within=0.12)

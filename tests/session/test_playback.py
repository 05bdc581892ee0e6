import pytest

from playground.session.playback import Playback


def steps_by_frame(last, speed=1.0):
    playback, steps = Playback(speed=speed), []
    playback.replay()
    while playback.playing:
        steps.append(playback.step)
        playback.advance(1 / 60, last, finished=True)
    return steps


@pytest.mark.parametrize("last", [1, 2, 35, 5000, 100_000])
def test_a_run_takes_three_to_ten_seconds_and_most_of_it_early(last):
    steps = steps_by_frame(last)
    assert 3 * 60 - 1 <= len(steps) <= 10 * 60 + 1
    assert steps == sorted(steps)
    assert steps[len(steps) // 2] <= last / 2


def test_double_speed_takes_half_the_time():
    assert len(steps_by_frame(35, 2)) == pytest.approx(len(steps_by_frame(35)) / 2, abs=1)


def test_playback_waits_for_a_run_that_is_still_growing():
    playback = Playback(0.0, playing=True)
    playback.advance(60, 5, finished=False)
    assert (playback.step, playback.playing) == (5, True)

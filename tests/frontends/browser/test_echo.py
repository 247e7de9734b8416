from isla_voice.frontends.browser.echo import Echo, frames_in


def passes(echo, seconds, voiced, saying="", in_a_car=False):
    for _ in range(frames_in(seconds)):
        echo.follow(voiced, bool(saying), saying, in_a_car)
    return echo


def test_echo_counts_as_cancelled_only_after_seconds_of_narration_go_unheard():
    assert not passes(Echo(), 3, False, "Ahoy.").cancelled
    assert not passes(Echo(), 9, True, "Ahoy.").cancelled
    assert passes(Echo(), 5, False, "Ahoy.").cancelled


def test_a_player_may_cut_in_but_a_lasting_leak_ends_the_trust():
    echo = passes(Echo(), 5, False, "Ahoy.")
    assert passes(echo, 1.5, True, "Fire!").cancelled
    assert echo.overheard(2) == ["Ahoy.", "Fire!"]
    assert not passes(echo, 1, True, "Fire!").cancelled
    assert passes(passes(echo, 1, False), 1, True).overheard(1.5) == []


def test_a_late_echo_is_waited_out_but_a_noisy_room_is_not():
    echo = passes(Echo(), 1, True, "Fire!")
    assert passes(echo, 0.5, True).drowns_the_crew
    assert not passes(echo, 0.5, True).drowns_the_crew
    assert not passes(passes(Echo(), 1, True, "Fire!"), 0.2, False).in_the_air
    assert passes(passes(Echo(), 1, True, "Fire!"), 0.4, False, in_a_car=True).in_the_air

from pike_tui.reports.art.crest import crests_for, draw_crest

NAMES = ["Iron Wolves", 'Åsa & "Bo" <b>', "鉄人", "", *(f"Team {number}" for number in range(36))]


def test_twelve_teams_have_twelve_colours_and_emblems():
    crests = crests_for(NAMES[:12]).values()
    assert len({crest.colour for crest in crests}) == len({crest.emblem for crest in crests}) == 12


def test_forty_teams_are_told_apart_without_colour():
    assert len({(crest.emblem, crest.shield) for crest in crests_for(NAMES).values()}) == 40


def test_a_team_named_for_a_colour_has_it_unless_an_earlier_team_does():
    forge, guard, second = (crest.colour for crest in crests_for(["Red Forge", "Blue Guard", "Red Mist"]).values())
    for colour, channel in ((forge, 0), (guard, 2)):
        parts = bytes.fromhex(colour[1:])
        assert parts[channel] == max(parts)
    assert second not in (forge, guard)


def test_a_later_team_changes_no_crest():
    every = crests_for(NAMES)
    assert all(crests_for(NAMES[:count]).items() <= every.items() for count in range(40))


def test_white_lettering_reads_on_every_colour():
    """WCAG 2 asks for a contrast of 4.5."""
    for crest in crests_for(NAMES[:12]).values():
        red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(crest.colour[1:]))
        assert 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) >= 4.5


def test_a_crest_stays_inside_its_square():
    for crest in crests_for(NAMES).values():
        assert all(0 <= value <= 10 for line in draw_crest(crest).lines for point in line.points for value in point)

"""The sample league's matches at a table, played again with every shot entered by its keys."""

from statistics import mean

from pike_tui.engine.actions import Answers
from pike_tui.engine.match import Match
from pike_tui.engine.notation.script import write_action
from pike_tui.services.demo import demo
from pike_tui.services.play.saving import Saving
from pike_tui.services.user_data import UserData
from pike_tui.ui.tracker.controls import Controls


def keys_for_unit(controls, unit):
    if controls.cursor == unit:
        return []
    return [unit[1:]] if controls.cursor[0] == unit[0] else ["tab", unit[1:]]


def keys_for_roll(rolled):
    """On a d12 a 1 could grow, so it needs a key after it, unless the next die's first digit cannot follow a 1."""
    if not rolled.faces:
        return [*rolled.notation, *(["enter"] if rolled.pips * 10 <= rolled.dice.count * rolled.dice.sides else [])]
    sides = rolled.dice.sides
    numbers = ["0" if face == sides == 10 else str(face) for face in rolled.faces]
    keys = []
    for number, following in zip(numbers, [*numbers[1:], "0"], strict=True):
        keys += number
        if int(number + following[0]) <= sides:
            keys.append("enter")
    return keys


def keys_for_answer(answering, asked):
    """`asked` is the question as it was answered in the sample, or None for a confirmation."""
    question = answering.question
    if question.kind == "confirm":
        return ["y"]
    if question.kind == "text":
        return [*asked.answer, "enter"]
    if question.many:
        return [*(f"option:{value}" for value in asked.answer.split(",") if value != "none"), "enter"]
    option = next(option for option in question.options if option.value == asked.answer)
    if option.group == answering.group:
        return [option.key]
    return [option.value[0], option.key]


def shoot(controls, action):
    """Enter the shot. Returns how many keys it took, with the choice of unit but no roll after the damage."""
    trail = {asked.key: asked for asked in controls.session.match.attempt(action, Answers(assume=True)).trail}
    own = press(controls, keys_for_unit(controls, action.words["unit"]))
    same_target = any(
        offer.key == "." and offer.words["target"] == trail["target"].answer for offer in controls.offers()
    )
    own += press(controls, ["." if same_target else "f"])
    logged = len(controls.view.log)
    while len(controls.view.log) == logged:
        answering = controls.answering
        question = answering.question
        unasked = [each for each in answering.under_way.answers if each.question.hotkey and not each.given]
        quiet = next((each.question for each in unasked if differs(each.question, trail)), None)
        if quiet:
            keys = [quiet.hotkey]
        elif question.kind == "roll":
            keys = keys_for_roll(action.rolls[question.key])
        else:
            keys = keys_for_answer(answering, trail.get(question.key))
        pressed = press(controls, keys)
        assert controls.answering is not answering, (question.prompt, keys, controls.notice)
        follows_up = question.kind == "roll" and question.name not in ("hit", "damage")
        if not follows_up:
            own += pressed
    return own


def differs(question, trail):
    return trail[question.key].answer != question.default


def press(controls, keys):
    for key in keys:
        assert controls.press(key), (key, controls.answering.question.prompt)
    return len(keys)


def test_the_mean_shot_takes_no_more_than_six_keys(tmp_path, monkeypatch):
    # Saving after every key would take most of the time.
    monkeypatch.setattr(Saving, "_write", lambda saving: None)
    with demo() as (sample, _):
        saved = [sample.matches.file(each).load() for each in sample.matches.ids()]
    matches = [match for match, info in saved if not info.bots]
    shots = []
    for played in matches:
        controls = Controls(UserData(tmp_path).adopt(Match(played.game, played.rules, played.start)))
        for entry in played.entries:
            if entry.action.verb == "fire":
                shots.append(shoot(controls, entry.action))
            else:
                controls.paste(write_action(played.game, entry.action))
                press(controls, ["enter"])
            assert controls.session.match.entries[-1].action.rolls == entry.action.rolls, controls.notice
        assert controls.session.match.state == played.state
        controls.session.close()
    assert len(shots) > 100
    assert mean(shots) <= 6

"""The pages of the rules, the boss, its doctrines and their effects."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from game.client import theme
from game.client.avandner import wording
from game.client.ui.label import note
from game.client.ui.widget import Row, Widget
from game.engine.events import kebab
from game.engine.language import N_, _
from game.rulesets.avandner import level as spec
from tools.editor.avandner.attacks import attack_rows
from tools.editor.form import Form, heading
from tools.editor.ruleset_editor import Page, story

EFFECTS: dict[type, tuple[str, str]] = {
    spec.AreaAttack: (N_("Area attack"), N_("Attacks everyone on certain cells")),
    spec.TargetAttack: (N_("Target attack"), N_("Attacks whom it names, wherever they are")),
    spec.Rotate: (N_("Whirl round"), N_("Moves characters round the dial")),
    spec.PushOut: (N_("Push out"), N_("Moves characters from in to out")),
    spec.PullIn: (N_("Pull in"), N_("Moves characters from out to in")),
    spec.Drain: (N_("Drain energy"), N_("Takes energy from characters")),
    spec.Stall: (N_("Stall"), N_("Stops the engines of characters")),
    spec.SetSphere: (N_("Set its sphere"), N_("Heals the boss, or brings it back")),
    spec.Barrier: (N_("Barrier"), N_("Reduces damage until the next main doctrine")),
    spec.SwitchLoop: (N_("Switch loop"), N_("Goes on with another loop of doctrines")),
}


def _rules(form: Form) -> list[Widget]:
    editions = {"second-edition": _("Second edition"), "first-edition": _("First edition")}
    criticals = _("Second edition: a 1 hits twice. First edition: a critical adds a die.")
    return [
        Form(form.editor, ()).choice("sectors", _("Sectors"), {n: str(n) for n in (6, 8, 10, 12)}),
        form.choice("criticals", _("Criticals"), editions, criticals),
        form.number("round_limit", _("Round limit"), _("After it the battle is a draw")),
        heading(_("Energy costs")),
        form.number("step_cost", _("Each step of a Boost Move")),
        form.number("centre_cost", _("Entering the centre")),
        form.number("thrust_cost", _("Each step of a Jig Thrust")),
        heading(_("Target value lost")),
        form.number("thrust_penalty", _("By the enemy, for each Jig Thrust step")),
        form.number("double_penalty", _("By a Double Trigger")),
    ]


def _per_player(form: Form) -> Widget:
    return form.flag("per_player", _("Times the number of characters"))


def _enemy(form: Form) -> list[Widget]:
    sprites = {
        "fortress": _("Fortress"),
        "lighthouse": _("Lighthouse"),
        "maelstrom": _("Maelstrom"),
        "mantis": _("Mantis"),
        "hive": _("Hive"),
        "bastion": _("Bastion"),
        "eclipse": _("Eclipse"),
    }
    total = _("With this party its sphere is {sphere}.").format(
        sphere=form.level.scaled(form.value)
    )
    return [
        form.words("name", _("Name")),
        form.choice("sprite", _("Look"), sprites),
        form.number("sphere", _("Sphere")),
        _per_player(form),
        note(total),
        form.words("description", _("Description"), 3),
    ]


def _loop(form: Form) -> list[Widget]:
    order = _(
        "The boss carries out the next of these after each character's turn, and then starts "
        "over. The battle begins in the first loop."
    )
    links = [
        Row([form.link(("doctrines", n), f"{n + 1}. {each.label}")])
        for n, each in enumerate(form.value.doctrines)
    ]
    return [form.words("name", _("Name")), note(order), *links, *form.naming()]


def _summary(effect: spec.Effect) -> tuple[str, str]:
    title = _(EFFECTS[type(effect)][0])
    if isinstance(effect, spec.AreaAttack):
        return f"{title}: {effect.area[:24]}", wording.check(effect)
    if isinstance(effect, spec.SetSphere | spec.Barrier | spec.SwitchLoop):
        return title, str(getattr(effect, effect.__struct_fields__[0]))
    who = wording.targets(effect.who)
    return f"{title}: {who}", wording.check(effect) if isinstance(effect, spec.TargetAttack) else ""


def new_effects(level: spec.AvandnerLevel) -> list[tuple[str, str, str, spec.Effect]]:
    loops = level.enemy.loops
    effects: list[spec.Effect] = [
        spec.AreaAttack(area="1", shots=8, target=6, multiplier=5),
        spec.TargetAttack(who="highest", shots=8, target=6, multiplier=5),
        spec.Rotate(cells=3),
        spec.PushOut(),
        spec.PullIn(),
        spec.Drain(energy=2),
        spec.Stall(),
        spec.SetSphere(sphere=10),
        spec.Barrier(reduction=10),
        spec.SwitchLoop(loop=loops[-1].id if loops else "main"),
    ]
    words = ((each, EFFECTS[type(each)]) for each in effects)
    return [
        (kebab(type(each).__name__), _(title), _(about), each) for each, (title, about) in words
    ]


def _condition(form: Form) -> list[Widget]:
    trigger: spec.Trigger = form.value

    def take(kind: str) -> None:
        by_sphere = replace(trigger, sphere=trigger.sphere or 0, round=None)
        by_round = replace(trigger, sphere=None, per_player=False, round=trigger.round or 3)
        form.editor.put(form.path, by_sphere if kind == "sphere" else by_round)

    kinds = {"sphere": _("Its sphere falls to"), "round": _("A round begins")}
    kind = "sphere" if trigger.round is None else "round"
    rows = [form.pick("condition", _("Fires when"), kinds, kind, take)]
    if kind == "round":
        return [*rows, form.number("round", _("Round"))]
    return [*rows, form.number("sphere", _("Sphere")), _per_player(form)]


def _doctrine(form: Form) -> list[Widget]:
    return [
        form.words("name", _("Name")),
        *(_condition(form) if isinstance(form.value, spec.Trigger) else []),
        form.number("uses", _("Uses"), _("How often it can be carried out"), _("No limit")),
        *form.listing(
            "effects", _("Effects, in order"), _summary, partial(new_effects, form.level)
        ),
        *form.naming(),
    ]


def _effect(form: Form) -> list[Widget]:
    effect: Any = form.value
    title, about = EFFECTS[type(effect)]
    rows = [heading(_(title)), note(_(about))]
    if hasattr(effect, "who"):
        names = {each: wording.targets(each) for each in get_args(spec.Targets)}
        rows.append(form.choice("who", _("Whom"), names))
    match effect:
        case spec.AreaAttack():
            rows.append(form.line("area", _("Area"), effect.area, partial(form.put, "area")))
            rows.append(
                note(_("Paint it on the dial, or type it: odd, 5-6 in, 1-3 out; centre"), size=12)
            )
        case spec.Rotate():
            rows.append(
                form.number("cells", _("Cells clockwise"), _("Below 0 it turns the other way"))
            )
        case spec.Drain():
            rows.append(form.number("energy", _("Energy")))
        case spec.SetSphere():
            rows += [form.number("sphere", _("Sphere")), _per_player(form)]
        case spec.Barrier():
            rows.append(form.number("reduction", _("Damage reduction")))
        case spec.SwitchLoop():
            loops = [("enemy", "loops", n) for n in range(len(form.level.enemy.loops))]
            rows.append(form.reference("loop", _("Loop"), loops))
    return [
        *rows,
        *(attack_rows(form, theme.ENEMY) if isinstance(effect, spec.EnemyAttack) else []),
    ]


PAGES: dict[type, Page] = {
    spec.AvandnerLevel: story,
    spec.Rules: _rules,
    spec.Enemy: _enemy,
    spec.Loop: _loop,
    spec.Doctrine: _doctrine,
    spec.Trigger: _doctrine,
    **dict.fromkeys(EFFECTS, _effect),
}

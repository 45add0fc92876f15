"""The pages of the rules, the boss, its doctrines and their effects."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from game.client import theme
from game.client.avandner import wording
from game.client.ui.chooser import Option
from game.client.ui.label import note
from game.client.ui.widget import Row, Widget
from game.engine.events import kebab
from game.engine.language import _
from game.rulesets.avandner import level as spec
from game.rulesets.avandner.effects import AreaAttack, Effect, EnemyAttack
from game.rulesets.avandner.targets import Targets, describe_targets
from tools.editor.avandner.attacks import attack_rows
from tools.editor.form import Form, Pages, Take, heading, name_and_briefing

EFFECTS: tuple[type[Effect], ...] = get_args(Effect)


def _rules(form: Form) -> list[Widget]:
    editions = {"second-edition": _("Second edition"), "first-edition": _("First edition")}
    criticals = _("Second edition: a 1 hits twice. First edition: a critical adds a die.")
    return [
        form.at().choice("sectors", _("Sectors"), {n: str(n) for n in (6, 8, 10, 12)}),
        form.at().picture("backdrop_picture"),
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
    total = form.level.scaled(form.value)
    sprites = {
        "fortress": _("Fortress"),
        "lighthouse": _("Lighthouse"),
        "maelstrom": _("Maelstrom"),
        "mantis": _("Mantis"),
        "hive": _("Hive"),
        "bastion": _("Bastion"),
        "eclipse": _("Eclipse"),
        "leviathan": _("Leviathan"),
        "citadel": _("Citadel"),
        "seraph": _("Seraph"),
    }
    return [
        form.words("name", _("Name")),
        form.choice("sprite", _("Look"), sprites),
        form.picture("picture"),
        form.picture("portrait"),
        form.number("sphere", _("Sphere")),
        _per_player(form),
        note(_("With this party its sphere is {sphere}.").format(sphere=total)),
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
    return form.named(note(order), *links)


def _summary(effect: Effect) -> tuple[str, str]:
    """Returns the title and the detail of an effect's button."""
    title = _(effect.title)
    if isinstance(effect, AreaAttack):
        return f"{title}: {effect.area[:24]}", wording.check(effect)
    if who := getattr(effect, "who", None):
        numbers = wording.check(effect) if isinstance(effect, EnemyAttack) else ""
        return f"{title}: {describe_targets(who)}", numbers
    return title, "".join(str(getattr(effect, name)) for name in effect.__struct_fields__[:1])


def new_effect(kind: type[Effect], level: spec.AvandnerLevel) -> Effect:
    """Returns an effect with its starting values. One that names a loop names the last."""
    values: dict[str, Any] = dict(kind.example)
    if "loop" in values and level.enemy.loops:
        values["loop"] = level.enemy.loops[-1].id
    return kind(**values)


def _condition(form: Form) -> list[Widget]:
    trigger: spec.Trigger = form.value

    def take(kind: str) -> None:
        by_sphere = replace(trigger, sphere=trigger.sphere or 0, round=None)
        by_round = replace(trigger, sphere=None, per_player=False, round=trigger.round or 3)
        form.context.put(form.path, by_sphere if kind == "sphere" else by_round)

    kinds = {"sphere": _("Its sphere falls to"), "round": _("A round begins")}
    kind = "sphere" if trigger.round is None else "round"
    rows = [form.pick("condition", _("Fires when"), kinds, kind, take)]
    if kind == "round":
        return [*rows, form.number("round", _("Round"))]
    return [*rows, form.number("sphere", _("Sphere")), _per_player(form)]


def _doctrine(form: Form) -> list[Widget]:
    def effects(take: Take) -> list[Option]:
        add = {kind: partial(take, new_effect(kind, form.level)) for kind in EFFECTS}
        return [Option(kebab(k.__name__), _(k.title), add[k], _(k.about)) for k in EFFECTS]

    return form.named(
        *(_condition(form) if isinstance(form.value, spec.Trigger) else []),
        form.number("uses", _("Uses"), _("How often it can be carried out"), _("No limit")),
        *form.listing("effects", _("Effects, in order"), _summary, effects),
    )


def _effect(form: Form) -> list[Widget]:
    effect: Effect = form.value
    whom = {each: describe_targets(each) for each in get_args(Targets)}
    loops = [("enemy", "loops", n) for n in range(len(form.level.enemy.loops))]
    fields = form.from_schema(
        who=partial(form.choice, names=whom), loop=partial(form.reference, targets=loops)
    )
    attack = attack_rows(form, theme.ENEMY) if isinstance(effect, EnemyAttack) else []
    return [heading(_(effect.title)), note(_(effect.about)), *fields, *attack]


PAGES: Pages = {
    spec.AvandnerLevel: name_and_briefing,
    spec.Rules: _rules,
    spec.Enemy: _enemy,
    spec.Loop: _loop,
    spec.Doctrine: _doctrine,
    spec.Trigger: _doctrine,
    **dict.fromkeys(EFFECTS, _effect),
}

"""The pages of the rules, the boss, its doctrines and their effects."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from game.client import theme
from game.client.avandner import wording
from game.client.ui.label import note
from game.client.ui.widget import Row, Widget
from game.engine.events import kebab
from game.engine.language import _
from game.engine.schema import captions
from game.rulesets.avandner import level as spec
from game.rulesets.avandner.effects import (
    AreaAttack,
    Effect,
    EnemyAttack,
)
from game.rulesets.avandner.targets import Targets, describe_targets
from tools.editor.avandner.attacks import attack_rows
from tools.editor.form import Form, heading
from tools.editor.ruleset_editor import Page, story

EFFECTS: tuple[type[Effect], ...] = get_args(Effect)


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


def _summary(effect: Effect) -> tuple[str, str]:
    """The title and the detail of an effect's button."""
    title = _(effect.title)
    if isinstance(effect, AreaAttack):
        return f"{title}: {effect.area[:24]}", wording.check(effect)
    if who := getattr(effect, "who", None):
        numbers = wording.check(effect) if isinstance(effect, EnemyAttack) else ""
        return f"{title}: {describe_targets(who)}", numbers
    return title, "".join(str(getattr(effect, name)) for name in effect.__struct_fields__[:1])


def new_effects(level: spec.AvandnerLevel) -> list[tuple[str, str, str, Effect]]:
    """The key, title, detail and starting value of each effect that can be added."""
    last_loop = {"loop": level.enemy.loops[-1].id} if level.enemy.loops else {}
    offers = []
    for kind in EFFECTS:
        values: dict[str, Any] = kind.example | (last_loop if "loop" in kind.example else {})
        offers.append((kebab(kind.__name__), _(kind.title), _(kind.about), kind(**values)))
    return offers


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
    """Makes a control for each field that has a caption in the effect's schema."""
    effect: Effect = form.value
    rows = [heading(_(effect.title)), note(_(effect.about))]
    for name, (label, about) in captions(type(effect)).items():
        value, label, about = getattr(effect, name), _(label), about and _(about)
        if name == "who":
            rows.append(
                form.choice(name, label, {t: describe_targets(t) for t in get_args(Targets)})
            )
        elif name == "loop":
            loops = [("enemy", "loops", n) for n in range(len(form.level.enemy.loops))]
            rows.append(form.reference(name, label, loops))
        elif isinstance(value, str):
            rows += [form.line(name, label, value, partial(form.put, name)), note(about, size=12)]
        else:
            rows.append((form.flag if isinstance(value, bool) else form.number)(name, label, about))
    return rows + (attack_rows(form, theme.ENEMY) if isinstance(effect, EnemyAttack) else [])


PAGES: dict[type, Page] = {
    spec.AvandnerLevel: story,
    spec.Rules: _rules,
    spec.Enemy: _enemy,
    spec.Loop: _loop,
    spec.Doctrine: _doctrine,
    spec.Trigger: _doctrine,
    **dict.fromkeys(EFFECTS, _effect),
}

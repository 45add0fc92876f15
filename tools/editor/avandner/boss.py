"""The pages of the rules, the boss, its doctrines and their effects."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from game.client import theme
from game.client.avandner import wording
from game.client.ui.label import note
from game.client.ui.widget import Widget
from game.engine.language import _
from game.rulesets.avandner import level as spec
from game.rulesets.avandner.effects import AreaAttack, ChangeLook, Effect, EnemyAttack
from game.rulesets.avandner.targets import Targets, describe_targets
from tools.editor.avandner import escorts
from tools.editor.avandner.attacks import attack_rows
from tools.editor.avandner.story import LOOPS, PARTS, STORY, picker
from tools.editor.form import Form, Pages, heading, name_and_briefing
from tools.editor.references import entries_in

EFFECTS: tuple[type[Effect], ...] = get_args(Effect)


def _rules(form: Form) -> list[Widget]:
    editions = {"second-edition": _("Second edition"), "first-edition": _("First edition")}
    criticals = _("Second edition: a 1 hits twice. First edition: a critical adds a die.")
    least = _("A smaller party meets the spheres that this many characters would")
    return [
        form.at().choice("sectors", _("Sectors"), {n: str(n) for n in (6, 8, 10, 12)}),
        form.at().picture("backdrop_picture"),
        form.choice("criticals", _("Criticals"), editions, criticals),
        form.number("round_limit", _("Round limit"), _("After it the battle is a draw")),
        form.number("least_players", _("Least players"), least),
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


def _sprites() -> dict[str, str]:
    return {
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


def _enemy(form: Form) -> list[Widget]:
    total = form.level.scaled(form.value)
    return [
        form.words("name", _("Name")),
        form.choice("sprite", _("Look"), _sprites()),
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
    return form.named(note(order), *escorts.doctrine_links(form))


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
    parts, options = entries_in(form.level, PARTS), partial(STORY.options, form.level, EFFECTS)
    part = form.reference("part", _("Needs the part"), parts, {None: _("None")})
    return form.named(
        *(_condition(form) if isinstance(form.value, spec.Trigger) else []),
        form.number("uses", _("Uses"), _("How often it can be carried out"), _("No limit")),
        *([part] if parts or form.value.part is not None else []),
        *form.listing("effects", _("Effects, in order"), partial(_summary, form), options),
    )


def _summary(form: Form, effect: Effect) -> tuple[str, str]:
    """Returns the title and the detail of an effect's button."""
    title = _(effect.title)
    if isinstance(effect, AreaAttack):
        return f"{title}: {effect.area[:24]}", wording.check(effect)
    if who := getattr(effect, "who", None):
        numbers = wording.check(effect) if isinstance(effect, EnemyAttack) else ""
        return f"{title}: {describe_targets(who)}", numbers
    words = STORY.effect_words(form, effect)
    return title, "" if words == title else words


def _effect(form: Form) -> list[Widget]:
    effect: Effect = form.value
    whom = {each: describe_targets(each) for each in get_args(Targets)}
    fields = form.from_schema(
        who=partial(form.choice, names=whom),
        loop=partial(form.reference, targets=entries_in(form.level, LOOPS)),
        escort=partial(picker, form),
        foe=partial(picker, form),
        sprite=partial(form.choice, names=_sprites()),
    )
    if isinstance(effect, EnemyAttack):
        fields += attack_rows(form, theme.ENEMY)
    elif isinstance(effect, ChangeLook):
        fields.append(form.picture("picture"))
    return [heading(_(effect.title)), note(_(effect.about)), *fields]


PAGES: Pages = {
    **STORY.pages(),
    **escorts.PAGES,
    spec.AvandnerLevel: name_and_briefing,
    spec.Rules: _rules,
    spec.Enemy: _enemy,
    spec.Loop: _loop,
    spec.Doctrine: _doctrine,
    spec.Trigger: _doctrine,
    **dict.fromkeys(EFFECTS, _effect),
}

"""What sheets call Avandner's parts and their fields."""

from collections.abc import Iterator

from game.engine.errors import Problem
from game.engine.language import N_
from game.engine.schema import Named, repeated_ids
from game.packs.terms import GameTerms, Term
from game.rulesets.avandner import RULESET
from game.rulesets.avandner.level import Ability, AvandnerLevel, Character, Enemy
from game.rulesets.avandner.validation import RULE_MODIFIERS, level_problems

_PART = N_("The name or id of a part, built in or in this pack")

_SECTIONS = {
    "frames": "フレーム frame",
    "weapons": "ウェポン 武器 weapon",
    "abilities": "アビリティ ability",
    "characters": "キャラクター character",
}
_FIELDS = {
    "class": Term("クラス 種別 タイプ type kind", N_("Class")),
    "sphere": Term("ジアドスフィア スフィア", N_("The sphere that it starts with")),
    "frames.energy": Term(
        "エネルギー最大値 エネルギー maxenergy", N_("The most energy that it holds")
    ),
    "output": Term("エネルギー出力 出力", N_("The energy regained in each round")),
    "speed": Term("スピード 速度 移動力", N_("The steps in a Boost Move")),
    "thrust": Term("スラスト ジグスラスト jigthrust", N_("The steps in a Jig Thrust")),
    "shots": Term("連射数", N_("The dice that are rolled")),
    "target": Term("目標値 targetvalue", N_("Target value")),
    "multiplier": Term("ダメージ倍率 倍率", N_("The damage for each hit")),
    "energy": Term(
        "消費エネルギー エネルギー エネルギー消費 energycost", N_("The energy that firing it costs")
    ),
    "range": Term("射程 レンジ", N_("Range")),
    "critical": Term("クリティカル値 クリティカル criticalvalue", N_("Critical value")),
    "critical_bonus": Term("クリティカルボーナス", N_("The extra damage of a critical")),
    "when": Term("条件 タイミング condition", N_("When it counts")),
    "abilities.shots": Term("連射数", N_("Added to each weapon fired")),
    "abilities.target": Term("目標値 targetvalue", N_("Added to each weapon fired")),
    "damage": Term("ダメージ", N_("Added once to the damage dealt")),
    "reduction": Term("ダメージ軽減 軽減", N_("Taken off the damage of each check against it")),
    "frame": Term("フレーム", _PART),
    "weapons": Term("ウェポン 武器 weapon", _PART),
    "abilities": Term("アビリティ ability", _PART),
    "microspheres": Term("マイクロスフィア マイクロスフィア数", N_("Microspheres")),
    "microsphere_value": Term("マイクロスフィア値", N_("What each microsphere is worth")),
}
_CHOICES = {
    "light": "ライト 軽量",
    "medium": "ミドル 中量 middle",
    "heavy": "ヘビー 重量",
    "always": "常時",
    "in": "インセル イン",
    "out": "アウトセル アウト",
    "centre": "中央セル 中央 center",
    "moved": "ブーストムーヴ後 ブーストムーヴ ブーストムーブ 移動後",
    "double": "ダブルトリガー doubletrigger",
}


def _problems(part: Named) -> Iterator[Problem]:
    if isinstance(part, Ability):
        yield from repeated_ids([((), part)], RULE_MODIFIERS)
    elif isinstance(part, Character):
        alone = AvandnerLevel(name="", party=(part,), enemy=Enemy(name="", sphere=1, loops=()))
        for path, message in level_problems(alone):
            if path[:1] == ("party",):
                yield Problem(path[2:], message)


TERMS = GameTerms(RULESET, "avandner アヴァンドナー", _SECTIONS, _FIELDS, _CHOICES, _problems)

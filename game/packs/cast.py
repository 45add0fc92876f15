"""What sheets call CAST's parts and their fields."""

from collections.abc import Iterator
from typing import Any

from game.campaign.cast.validation import ware_problems
from game.engine.errors import Problem
from game.engine.language import N_
from game.engine.schema import Named
from game.packs.cells import is_zero, key_of
from game.packs.terms import GameTerms, Term
from game.rulesets.cast import RULESET
from game.rulesets.cast.level import Core, Machine, Weapon
from game.rulesets.cast.validation import machine_problems
from game.rulesets.cast.weapon_classes import CLASSES

_PART = N_("The name or id of a part, built in or in this pack")
_WEAPON = N_("A weapon's name or id. For a prefix, write: weapon + prefix")

_SECTIONS = {
    "cores": "コア core",
    "hulls": "本体 hull",
    "generators": "ジェネレーター ジェネレータ generator",
    "boosters": "ブースター ブースタ booster",
    "auxiliaries": "補助パーツ 補助 auxiliary",
    "skills": "スキル skill",
    "prefixes": "接頭語 prefix",
    "weapons": "武器 武装 weapon",
    "machines": "機体 machine",
}
_FIELDS = {
    "class": Term("種別 種類 武器種 武器種別 分類 カテゴリ type kind category", N_("Class")),
    "kind": Term("種別 種類 脚部種別 タイプ type class", N_("The kind of legs")),
    "body": Term("種別 種類 タイプ type kind class", N_("The kind of machine")),
    "head": Term("頭部 頭 頭部耐久力 頭部耐久 headhp", N_("Head HP")),
    "torso": Term("胴体 胴 胴体耐久力 胴体耐久 torsohp", N_("Torso HP")),
    "arms": Term("腕部 腕 腕部耐久力 腕部耐久 armhp armshp", N_("HP of each arm")),
    "legs": Term("脚部 脚 脚部耐久力 脚部耐久 leghp legshp", N_("Legs HP")),
    "hp": Term("耐久力 耐久 体力", N_("Hull HP")),
    "speed": Term("行動速度 速度 actionspeed", N_("Added to its die in a dice battle")),
    "move": Term("移動上限 移動 移動力 walk", N_("Walk, in cells")),
    "evasion": Term("回避率 回避", N_("Evasion")),
    "evasion_cap": Term(
        "回避率上限 回避上限", N_("The most evasion that it can have without a boost dodge")
    ),
    "load": Term("積載上限 積載量 積載 loadlimit", N_("Load limit")),
    "lift": Term("上昇推力", N_("Levels climbed for each EN")),
    "output": Term("EN出力 出力 enoutput", N_("Regained as each of its rounds starts")),
    "capacity": Term("EN容量 容量 encapacity", N_("EN capacity")),
    "cost": Term("ブースト消費EN ブースト時消費EN 消費EN boostcost", N_("Boost cost, in EN")),
    "distance": Term("ブースト移動力 ブースト移動 移動力", N_("Cells for each boost")),
    "dodge": Term("ブースト回避性能 ブースト回避 回避性能", N_("Faces of the dodge die")),
    "armour": Term("装甲 armor", N_("Added to the HP of every part")),
    "experience": Term("経験点 必要経験点 xp", N_("Experience to learn it")),
    "classes": Term("対象種別 種別 class", N_("The classes of weapon that it counts for, or all")),
    "damage": Term("攻撃力 ダメージ 威力 dmg attack power", N_("Damage")),
    "damage_table": Term(
        "ダメージ表 攻撃力表", N_("A machine gun's damage for each face of its die")
    ),
    "damage_percent": Term("攻撃力補正 攻撃力 damage", N_("Change in damage, in %"), True),
    "accuracy": Term("命中率 命中 武器命中率 acc hit", N_("Accuracy")),
    "optimal": Term("最適距離 optimaldistance optimalrange", N_("Optimal distance")),
    "falloff": Term("減衰率 減衰", N_("Accuracy lost for each cell off the optimal distance")),
    "range": Term("射程 最大射程 射程距離 maxrange", N_("Range")),
    "part_rate": Term(
        "部位命中率 部位命中", N_("The chance, in %, that the attacker chooses the part"), True
    ),
    "magazine": Term(
        "マガジン装弾数 装弾数 弾数 rounds ammo", N_("0 for a weapon that uses no ammunition")
    ),
    "magazines": Term("マガジン数", N_("Magazines")),
    "reload": Term("リロードターン リロード reloadturns", N_("Turns to reload")),
    "energy": Term("消費EN EN消費 EN encost", N_("EN for each shot")),
    "durability": Term("耐久力 耐久", N_("Durability")),
    "scatter": Term("着弾範囲", N_("The width of a zone, in cells")),
    "blast": Term("攻撃範囲", N_("Cells struck on each side of the impact")),
    "zones": Term("着弾範囲の数 範囲数", N_("Zones")),
    "locks": Term("ロック数 ロックオン数 1ターンのロック数", N_("Locks gained each turn")),
    "piercing": Term("貫通", N_("Piercing")),
    "drain": Term("EN吸収", N_("EN drained by a hit")),
    "impact": Term("衝撃", N_("Impact")),
    "weight": Term("重量 重さ wt", N_("Weight")),
    "price": Term("価格 値段 金額", N_("Price")),
    "weapons.price": Term("価格 値段 金額 cost", N_("Price")),
    "prefix": Term("接頭語", _PART),
    "core": Term("コア", _PART),
    "hull": Term("本体", _PART),
    "generator": Term("ジェネレーター ジェネレータ", _PART),
    "booster": Term("ブースター ブースタ", _PART),
    "auxiliaries": Term("補助パーツ 補助 auxiliary", _PART),
    "left_hand": Term("左手 左腕", _WEAPON),
    "right_hand": Term("右手 右腕", _WEAPON),
    "left_hangar": Term("左ハンガー", _WEAPON),
    "right_hangar": Term("右ハンガー", _WEAPON),
    "left_back": Term("左背部 左背", _WEAPON),
    "right_back": Term("右背部 右背", _WEAPON),
    "linked": Term("連動武器 連動", _WEAPON),
}
_CHOICES = {
    "rifle": "ライフル",
    "handgun": "ハンドガン pistol",
    "shotgun": "ショットガン",
    "machine-gun": "マシンガン mg",
    "sniper-rifle": "スナイパーライフル スナイパー sniper",
    "blade": "ブレード",
    "shield": "シールド 盾",
    "cannon": "キャノン",
    "grenade": "グレネード",
    "rocket": "ロケット",
    "missile": "ミサイル",
    "railgun": "レールガン",
    "laser": "レーザー",
    "linked": "連動武器 連動 linkedweapon",
    "special": "特殊武器 特殊 specialweapon",
    "biped": "二脚 2脚",
    "reverse-joint": "逆脚 逆関節",
    "tank": "タンク",
    "multi-leg": "多脚",
    "sov": "SOV",
    "vehicle": "車両",
    "turret": "砲台",
    "transport": "輸送車両",
}
_SWEEPING = {
    key_of(word)
    for name, traits in CLASSES.items()
    if traits.sweeps
    for word in (name, *_CHOICES.get(name, "").split())
}


def _problems(part: Named) -> Iterator[Problem]:
    if isinstance(part, Machine):
        yield from machine_problems(part)
    elif isinstance(part, Core | Weapon):
        yield from ware_problems(part)


def _rearranged(cells: dict[str, Any]) -> dict[str, Any]:
    """The tabletop writes a machine gun's table as its damage. A 0 may mean that there is none."""
    cells = {
        name: cell
        for name, cell in cells.items()
        if not (name in ("zones", "magazines", "damage_table") and is_zero(cell.value))
    }
    sweeps = "class" in cells and key_of(str(cells["class"].value)) in _SWEEPING
    if sweeps and "damage_table" not in cells and "damage" in cells:
        cells["damage_table"] = cells.pop("damage")
    return cells


TERMS = GameTerms(RULESET, "cast", _SECTIONS, _FIELDS, _CHOICES, _problems, _rearranged)

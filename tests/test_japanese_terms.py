"""The Japanese uses each tabletop game's own terms, and one word for one thing."""

import re

import pytest

from tests.shipped_text import shipped_text
from tools.translations import ROOT

# The game (None for all text), a pattern for the English, and the Japanese that goes with it.
TERMS = [
    ("cast", r"optimal distance", "最適距離|距離による減衰"),
    ("cast", r"\bprefix\b", "接頭語"),
    ("cast", r"\blift\b(?! fans)", "上昇推力"),
    ("cast", r"\bzones?\b|^scatter \{|^scatter$", "着弾範囲"),
    ("cast", r"falloff", "減衰率"),
    ("cast", r"\bHP\b|hit points|durability", "耐久力"),
    ("cast", r"mission (complete|is accomplished)", "任務成功"),
    ("cast", r"mission (has )?failed", "任務失敗"),
    ("cast", r"^heavy:|a heavy one", "重量級"),
    ("cast", r"^light:", "軽量級"),
    ("cast", r"^ceiling$", "最高高度"),
    ("cast", r"\bAnvil\b", "アンヴィル"),
    ("avandner", r"\bcells?\b", "セル"),
    ("avandner", r"\bhits\b|a hit\b", "ヒット"),
    ("avandner", r"multiplier\)|the multiplier|damage for each (hit|critical)", "ダメージ倍率"),
    ("avandner", r"most energy", "エネルギー最大値"),
    ("avandner", r"\boutput\b|energy regained", "エネルギー出力"),
    ("avandner", r"\bweapons?\b", "ウェポン"),
    ("avandner", r"\bboss\b|\bthe enemy's (bar|sphere)|^the enemy ", "エネミー"),
    ("avandner", r"\bsphere\b", "ジアドスフィア|sphere"),
    (None, r"\b(shipped|your|any|this|the) levels?\b|^levels?\b(?! climbed)", "ステージ"),
]
BANNED = {
    None: "レベル|適正距離|プレフィックス|上昇力|散布|距離減衰|耐久(?!力)"
    "|ミッション(成功|失敗)|アンビル|(?<!ク)レーン|ボス|経歴|養え|片方の周"
    "|(?<!ジアド)(?<!マイクロ)スフィア|最大エネルギー|回復エネルギー",
    "cast": "(?<!キャン)セル|ウェポン|エネミー|HP|爆風",
    "avandner": "マス|武器|命中|敵|セクター",
}


def texts_of(game):
    return [each for each in shipped_text() if game in (None, each.game)]


def without_fields(english):
    return re.sub(r"\{.*?\}", "{}", english)


@pytest.mark.parametrize(("game", "english", "japanese"), TERMS)
def test_a_term_has_the_tabletops_word(game, english, japanese):
    using = [
        each
        for each in texts_of(game)
        if re.search(english, without_fields(each.english), re.IGNORECASE)
    ]
    assert using
    assert [each for each in using if not re.search(japanese, each.japanese)] == []


@pytest.mark.parametrize("game", BANNED)
def test_no_other_word_stands_for_a_term(game):
    assert [each for each in texts_of(game) if re.search(BANNED[game], each.japanese)] == []


def test_the_readme_uses_the_same_words():
    assert re.findall(BANNED[None], (ROOT / "README.ja.md").read_text(encoding="utf-8")) == []

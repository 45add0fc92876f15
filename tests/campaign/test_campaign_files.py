import pytest
import tomli_w

import game
from game.campaign.files import load_campaign, save_campaign, shipped_campaigns, user_campaigns
from tests.campaign.sample import KNIFE, LONG_RIFLE, typed, written


def test_an_imported_campaign_needs_none_of_its_sources(boostline, tmp_path):
    body, sources = typed(), tmp_path / "作戦"
    level = {"ruleset": "cast", **body["missions"][0]["level"]}
    body["missions"][0]["level"], body["missions"][2]["level"] = "面\\range.toml", "duel"
    source = written(sources, body)
    (sources / "面").mkdir()
    (sources / "面" / "range.toml").write_text(tomli_w.dumps(level), encoding="utf-8")
    ran = boostline("campaign", "import", source)
    sources.rename(tmp_path / "gone")
    (stored,) = user_campaigns()
    assert (ran.status, ran.out.strip()) == (0, str(stored))
    first, _second, third = load_campaign(stored).missions
    assert (first.level.name, third.level) == ("Range", game.load_level("duel"))


@pytest.mark.parametrize("name", shipped_campaigns())
def test_export_then_import_gives_the_same_bytes(boostline, tmp_path, name):
    assert boostline("campaign", "export", name, tmp_path / "c.toml").status == 0
    assert boostline("campaign", "import", tmp_path / "c.toml", tmp_path / "c.msgpack").status == 0
    assert (tmp_path / "c.msgpack").read_bytes() == shipped_campaigns()[name].read_bytes()


def test_check_gives_the_budget_of_a_player_who_always_wins(boostline, tmp_path):
    body = typed()
    body["missions"][1]["reference"] = {"machine": body["machine"] | {"right_hand": LONG_RIFLE}}
    lines = boostline("campaign", "check", written(tmp_path, body)).out.splitlines()
    assert [line.split()[5] for line in lines[1:]] == ["3,000", "6,000", "56,000"]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda c: c.update(mony=5), "mony: there is no such field; did you mean 'money'"),
        (lambda c: c.update(missions=[]), "missions: it has 0 entries"),
        (lambda c: c["missions"][1].update(level="fortress"), "missions.2.level: .*CAST levels"),
        (lambda c: c["missions"][1].update(level="dule"), "missions.2.level: .*'duel'"),
        (lambda c: c["missions"][1].update(level="gone.toml"), "gone.toml: there is no such file"),
        (lambda c: c["missions"][0].update(unit="x"), "missions.1.unit: 'x' is unknown"),
        (lambda c: c["missions"][2]["level"].update(width=4), "missions.3.level.units.2.cell"),
        (lambda c: c.update(machine="rifle-sov"), "machine.core: a pilot's machine is a CAST"),
        (lambda c: c["shop"]["weapons"].append(KNIFE | {"damage": 1}), "a different part has"),
    ],
)
def test_a_fault_is_named_by_its_field(change, problem, tmp_path):
    body = typed()
    change(body)
    with pytest.raises(game.LevelError, match=problem):
        load_campaign(written(tmp_path, body))


@pytest.mark.parametrize(
    "reference", [{"machine": typed()["machine"] | {"right_hand": LONG_RIFLE}}, {"perception": 25}]
)
def test_a_reference_that_no_player_could_have_is_refused(boostline, tmp_path, reference):
    body = typed()
    body["missions"][0]["reference"] = reference
    refusal = boostline("campaign", "import", written(tmp_path, body)).refusal()
    assert "missions.1.reference" in refusal
    assert user_campaigns() == []


def test_a_list_left_out_of_the_shop_has_its_default(tmp_path):
    body = {key: value for key, value in typed().items() if key != "shop"}
    usual = load_campaign(written(tmp_path, body)).shop
    shop = load_campaign(written(tmp_path, body | {"shop": {"weapons": [KNIFE], "cores": []}})).shop
    assert ([each.id for each in shop.weapons], shop.cores) == ([KNIFE["id"]], ())
    for name in ("generators", "boosters", "auxiliaries", "prefixes"):
        assert getattr(shop, name) == getattr(usual, name) != ()


def test_the_half_of_a_reward_left_out_is_the_levels(tmp_path):
    body = typed()
    body["missions"][0]["level"]["reward"] = {"money": 700, "experience": 9}
    body["missions"][0]["reward"] = {"money": 5}
    pay = load_campaign(written(tmp_path, body)).missions[0].pay
    assert (pay.money, pay.experience) == (5, 9)


def test_a_shipped_campaign_is_checked_once_and_any_other_file_each_time(tmp_path):
    shipped = load_campaign("contracts")
    assert load_campaign("contracts") is shipped
    save_campaign(shipped, path := tmp_path / "contracts.msgpack")
    assert load_campaign(path) == shipped
    path.write_bytes(b"\x81")
    with pytest.raises(game.LevelError):
        load_campaign(path)

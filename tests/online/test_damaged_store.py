"""A table that is damaged on the server's disk is refused clearly, and costs no other table."""

import sqlite3
from contextlib import closing

import msgpack
import pytest

from game.online.failures import OnlineError
from game.online.invites import parse_invite
from tests.campaign.branching import hunt
from tests.online.careers import career_of
from tests.online.club import failure

_OFFER = {"id": "o", "seat": "gone", "person": "", "packed": b""}


def _company(**fields):
    def spoil(database, table):
        query = "SELECT company FROM tables WHERE id = ?"
        company = msgpack.unpackb(*database.execute(query, [table]).fetchone()) | fields
        change = "UPDATE tables SET company = ? WHERE id = ?"
        database.execute(change, [msgpack.packb(company), table])

    return spoil


def _sql(change):
    return lambda database, table: database.execute(change, [table])


DAMAGE = {
    "cut short": _sql("UPDATE tables SET company = substr(company, 1, 9) WHERE id = ?"),
    "no invites": _company(secrets={}),
    "a holder who is nobody": _company(holders={"player-1": "nobody"}),
    "an offer for no seat": _company(offers={"gone": _OFFER}),
    "an impossible move": _company(held={"action": "fly"}),
    "no progress": _sql("DELETE FROM careers WHERE name = 'progress' AND id = ?"),
    "a part of another type": _sql("UPDATE parts SET part = 7 WHERE id = ?"),
}


def _damage(club, spoil, table):
    club.server.close()
    with closing(sqlite3.connect(club.folder / "tables.sqlite")) as database, database:
        spoil(database, table.table)
    club.start()


@pytest.mark.parametrize("name", DAMAGE)
def test_it_is_refused_with_the_cause_and_the_others_are_still_listed(club, name):
    damaged, sound = club.server.owner.new_table(career_of(hunt())), club.table()
    _damage(club, DAMAGE[name], damaged)
    listed = club.server.owner.tables()
    assert [each.table for each in listed] == [damaged.table, sound.table]
    assert failure(club.knock(parse_invite(listed[0].gm))) == "fault"
    assert club.join(listed[1].gm).seen


def test_it_can_be_closed(club):
    _damage(club, DAMAGE["cut short"], table := club.table())
    club.server.owner.close_table(table.table)
    assert [each.status for each in club.server.owner.tables()] == ["closed"]


def test_the_owner_is_told_if_the_list_itself_is_damaged(club):
    _damage(club, _sql("UPDATE tables SET level = CAST(x'ff' AS TEXT) WHERE id = ?"), club.table())
    with pytest.raises(OnlineError, match="cannot read or store"):
        club.server.owner.tables()

"""Seeded ways to spoil a file."""

import copy
import datetime
import tomllib

import msgpack
import tomli_w

from tests.generic.wild_text import WILD

_NUMBERS = (-1, 0, 1, 2, 100, 10**6, 2**63 - 1, -(2**63), 1.5, float("nan"), float("inf"))
_JUNK = (*_NUMBERS, *WILD[:9], True, "", "1", "centre", [], [[]], [{}], {}, {"base": []})
_ONLY_PACKED = (None, b"x", 2**64 - 1, msgpack.ExtType(1, b"x"), msgpack.Timestamp(1), {b"k": 1})
_ONLY_TYPED = (datetime.date(2000, 1, 1), datetime.time(1), 10**400)


def with_bytes_changed(content, draw):
    data = bytearray(content)
    for _change in range(draw.choice([1, 1, 2, 8])):
        at, other = draw.randrange(len(data) + 1), draw.randrange(len(data) + 1)
        length = draw.choice([1, 1, 3, 40])
        data[at : at + draw.choice([0, 1, 1, length])] = draw.choice(
            [b"", draw.randbytes(1), bytes([draw.randrange(128)]), data[other : other + length]]
        )
    return bytes(data)


def _places(data, path=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*path, key if isinstance(key, str) else 0), data, key
        if isinstance(value, dict | list):
            yield from _places(value, (*path, key if isinstance(key, str) else 0))


def with_fields_changed(content, draw, typed=False):
    """Values from elsewhere in the file pass the first checks, and so reach the later ones."""
    data = tomllib.loads(content.decode()) if typed else msgpack.unpackb(content)
    for _change in range(draw.choice([1, 1, 2, 4])):
        places = list(_places(data))
        # By section first, or the level inside a save would take nearly every change.
        section = draw.choice(sorted({path[:2] for path, _holder, _key in places}, key=str))
        path, holder, key = draw.choice([each for each in places if each[0][:2] == section])
        value = holder[key]
        alike = [h[k] for p, h, k in places if p[-1] == path[-1]]
        kindred = [h[k] for _p, h, k in places if type(h[k]) is type(value)]
        junk = _JUNK + (_ONLY_TYPED if typed else _ONLY_PACKED)
        way = draw.randrange(8)
        if way == 0:
            del holder[key]
        elif way == 1 and isinstance(holder, list):
            holder.insert(draw.randrange(len(holder)), copy.deepcopy(draw.choice(alike)))
        elif way < 4 and type(value) is int:
            holder[key] = draw.choice(
                [max(-(2**63), min(value + draw.choice([-1, 1]), 2**63)), *_NUMBERS[:8]]
            )
        else:
            holder[key] = copy.deepcopy(draw.choice(draw.choice([alike, kindred, junk])))
    return tomli_w.dumps(data).encode() if typed else msgpack.packb(data)


def mutant(target, sample, draw):
    if target.suffix not in (".msgpack", ".toml") or draw.random() < 0.3:
        return with_bytes_changed(sample, draw)
    return with_fields_changed(sample, draw, target.suffix == ".toml")

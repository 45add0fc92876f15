"""Seeded ways to spoil a file."""

import copy
import datetime
import tomllib
from contextlib import suppress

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


class _Packed(list):
    """The msgpack values that some bytes hold: one, or a save and its journal."""


def opened(data):
    """The data with all the msgpack inside it unpacked, such as the level in a message."""
    if isinstance(data, dict):
        return {key: opened(each) for key, each in data.items()}
    if isinstance(data, list):
        return list(map(opened, data))
    if isinstance(data, bytes):
        reader = msgpack.Unpacker(strict_map_key=False)
        reader.feed(data)
        with suppress(ValueError, TypeError):
            inside = list(reader)
            whole = inside and reader.tell() == len(data)
            if whole and all(isinstance(each, dict | list) for each in inside):
                return _Packed(map(opened, inside))
    return data


def _closed(data):
    if isinstance(data, _Packed):
        return b"".join(msgpack.packb(_closed(each)) for each in data)
    if isinstance(data, dict):
        return {key: _closed(each) for key, each in data.items()}
    return list(map(_closed, data)) if isinstance(data, list) else data


def places_in(data, path=()):
    """Each value's holder and key, after its path, which leaves out the indexes of lists."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        inner = (*path, key) if isinstance(data, dict) else path
        yield (*inner, 0) if isinstance(data, list) else inner, data, key
        if isinstance(value, dict | list):
            yield from places_in(value, inner)


def with_fields_changed(content, draw, typed=False):
    """Values from elsewhere in the file pass the first checks, and so reach the later ones."""
    data = tomllib.loads(content.decode()) if typed else opened(content)
    for _change in range(draw.choice([1, 1, 2, 4])):
        if not (places := list(places_in(data))):
            break
        # By section first, or the level inside a save would take nearly every change.
        depth = draw.choice([2, 2, 3, 9])
        section = draw.choice(list(dict.fromkeys(each[0][:depth] for each in places)))
        path, holder, key = draw.choice([each for each in places if each[0][:depth] == section])
        value = holder[key]
        alike = [h[k] for p, h, k in places if p[-1] == path[-1] and (p[-1] or p[-2:] == path[-2:])]
        kindred = [h[k] for _p, h, k in places if type(h[k]) is type(value)]
        junk = _JUNK + (_ONLY_TYPED if typed else _ONLY_PACKED)
        way = draw.randrange(9)
        if way == 0:
            del holder[key]
        elif way == 1 and isinstance(holder, list):
            holder.insert(draw.randrange(len(holder)), copy.deepcopy(draw.choice(alike)))
        elif way < 4 and type(value) is int:
            holder[key] = draw.choice(
                [max(-(2**63), min(value + draw.choice([-1, 1]), 2**63)), *_NUMBERS[:8]]
            )
        elif way < 6 and type(value) is bool:
            holder[key] = not value
        elif way == 8 and isinstance(holder, dict):
            keys = [k for _p, h, k in places if isinstance(h, dict)]
            holder[draw.choice(keys)] = holder.pop(key)
        else:
            holder[key] = copy.deepcopy(draw.choice(draw.choice([alike, alike, kindred, junk])))
    return tomli_w.dumps(data).encode() if typed else _closed(data)


def mutant(target, sample, draw):
    if target.suffix not in (".msgpack", ".toml") or draw.random() < 0.2:
        return with_bytes_changed(sample, draw)
    return with_fields_changed(sample, draw, target.suffix == ".toml")

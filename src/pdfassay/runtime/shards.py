"""A document's shard follows from its name alone, so adding one leaves the other shards untouched."""

import hashlib


def shard_names(count: int) -> list[str]:
    return [_name(index, count) for index in range(count)]


def shard_of(document: str, count: int) -> str:
    digest = hashlib.sha256(document.encode(errors="surrogateescape")).digest()
    return _name(int.from_bytes(digest[:8]) % count, count)


def _name(index: int, count: int) -> str:
    return f"{index + 1:0{len(str(count))}}-of-{count}"

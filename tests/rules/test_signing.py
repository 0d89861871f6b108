"""Draws are made with the standard HMAC-SHA256, whatever the seed's length."""

import hmac

import pytest

from holecard.play.chance import Chance
from holecard.play.signing import sign


@pytest.mark.parametrize("seed", ["1", "a" * 63, "a" * 64, "a" * 65, "é" * 32, "é" * 33, "♠" * 200])
def test_a_signature_is_the_standard_librarys(seed):
    for message in (b"", b"0:0:0:0", b"move:" + b"x" * 100):
        assert sign(seed, message) == int(
            hmac.new(seed.encode(), message, "sha256").hexdigest(), 16
        )


def test_luck_is_the_first_six_bytes_of_a_signature():
    digest = hmac.digest(b"seed", b"move:7:0", "sha256")
    assert Chance("seed").luck("7") == int.from_bytes(digest[:6]) / 2**48

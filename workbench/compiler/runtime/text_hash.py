"""`engine.checkpoints.text_code` for text that is built in play: BLAKE2b (RFC 7693) of its UTF-8."""

from typing import Any

from workbench.compiler.runtime.primitives import make_text, shared

WORD_ARITHMETIC = True

_START = (
    *(0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1),
    *(0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179),
)
_SCHEDULE = tuple(
    int(digit, 16)
    for digit in "0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d "
    "2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0".replace(" ", "")
)
_EIGHT_BYTES_NO_KEY = 0x01010008
_BLOCK = 128


@shared("noinline")
def text_of(points: Any) -> Any:
    """The text with this list of code points."""
    return make_text(_code_of(_utf8(points)) if points else 0, tuple(points))


def _utf8(points: Any) -> Any:
    data = []
    for point in points:
        more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000)
        data.append((0xFF80 >> more & 0xFF) | point >> 6 * more if more else point)
        for at in range(more - 1, -1, -1):
            data.append(0x80 | point >> 6 * at & 0x3F)
    return data


def _code_of(data: Any) -> int:
    state = list(_START)
    state[0] ^= _EIGHT_BYTES_NO_KEY
    for start in range(0, len(data), _BLOCK):
        end, block = min(start + _BLOCK, len(data)), [0] * 16
        for at in range(end - start):
            block[at >> 3] |= data[start + at] << 8 * (at & 7)
        _compress(state, block, end, end == len(data))
    code = 0
    for at in range(8):
        code = code << 8 | state[0] >> 8 * at & 0xFF
    return code >> 2 | 1


def _compress(state: Any, block: Any, length: int, is_last: bool) -> None:
    work = state + list(_START)
    work[12] ^= length
    work[14] ^= -int(is_last)
    for step in range(12 * 8):
        a, slant, words = (
            step & 3,
            step >> 2 & 1,
            2 * step % len(_SCHEDULE),
        )  # four columns, then four diagonals
        b, c, d = 4 + (a + slant & 3), 8 + (a + 2 * slant & 3), 12 + (a + 3 * slant & 3)
        for half, first, second in ((0, 32, 24), (1, 16, 63)):
            work[a] += work[b] + block[_SCHEDULE[words + half]]
            work[d] = _rotated(work[d] ^ work[a], first)
            work[c] += work[d]
            work[b] = _rotated(work[b] ^ work[c], second)
    for at in range(8):
        state[at] ^= work[at] ^ work[at + 8]


def _rotated(word: int, places: int) -> int:
    return word >> places | word << 64 - places

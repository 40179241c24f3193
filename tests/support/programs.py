"""A seeded generator of small programs over the subset that compiles, as snippets for `lanes.py`.

`python tests/support/programs.py FIRST LAST` compares the lanes on those seeds, and prints what differs.
"""

import random
import re
import sys
import textwrap

from lanes import LIMIT, run_on_both_lanes

_START = """\
a, b, f, t = n, 3, n / 4, name
d, s, c, q, g = {x: n for x in ys}, set(xs), Counter(ys), deque(xs, 9), defaultdict(list)
it, buff = (x + a for x in xs), Buff(n)
"""
_END = "return a, b, f, t, xs, ys, d, sorted(s), c, list(q), g, list(it), buff.amount, buff.targets"

# For each type, its simplest expressions and then its compound ones. <type> is a hole for another.
_EXPRESSIONS = {
    "int": (
        "a ; b ; n ; 0 ; 1 ; 2 ; -3 ; 7 ; self.gold ; self.roll(4) ; buff.amount ; Size.LARGE + 0",
        """(<int> + <int>) ; (<int> - <int>) ; (<int> * <int> % 97) ; (<int> // (<int> or 2)) ; (<int> % (<int> or -3))
        (<int> & <int>) ; (<int> ^ <int>) ; (<int> << <int> % 4) ; (<int> >> <int> % 4) ; (-<int>) ; (~<int>)
        abs(<int>)
        (<int> ** (<int> % 3)) ; (<bool> + <int>) ; (<int> if <bool> else <int>) ; (<int> or <int>) ; (<int> and <int>)
        len(<list>) ; len(<dict>) ; len(<set>) ; len(<text>) ; len(<range>) ; sum(<iterable>) ; sum(<set>)
        min(<int>, <int>) ; max(<iterable>, default=<int>) ; min(<iterable>, key=<function>, default=0)
        max(<set>, default=1)
        (<list> + [5])[<int> % 2 - 1] ; <list>.count(<int>) ; <dict>.get(<int>, <int>) ; <counter>[<int>]
        <counter>.total()
        next(<iterator>, <int>) ; int(<float>) ; round(<float>) ; math.floor(<float>) ; math.ceil(<float>)
        round(<int>, -1)
        (<function>)(<int>) ; <text>.find(<text>) ; <text>.count(<text>) ; math.gcd(<int>, <int>) ; divmod(<int>, 3)[1]
        (b := <int>) ; d.setdefault(<int>, <int>) ; d.pop(<int>, <int>) ; len(g[<int> % 3]) ; <pair>[<int> % 2]
        (Cost(<int>) + TOWER).gold ; bisect.bisect(PRIMES, <int>) ; COSTS.get(<text>, <int>) ; int(str(<int>))
        functools.reduce(lambda u, v: (u * 2 + v) % 31, <iterable>, <int>) ; Spot(<int>, <int>).y""",
    ),
    "float": (
        "f ; 0.5 ; -2.25 ; 0.1 ; self.ratio",
        """(<float> + <float>) ; (<float> * <int> % 50) ; (<int> / (<int> or 7)) ; (<float> // 0.3) ; (<float> % -1.5)
        round(<float>, <int> % 4) ; math.sqrt(abs(<float>)) ; math.log(abs(<int>) + 1) ; math.exp(<float> % 2)
        (-<float>)
        max(<float>, <int>) ; sum(x / 7 for x in <iterable>) ; 2 ** -(<int> % 4) ; (<float> if <bool> else <int>)""",
    ),
    "bool": (
        "True ; False ; self.flag ; (n > 3)",
        """(<int> < <int>) ; (<int> == <int>) ; (<int> <= <int> < <int>) ; (<float> >= <int>) ; (not <any>)
        bool(<any>)
        (<bool> and <bool>) ; (<bool> or <bool>) ; (<int> in <iterable>) ; (<int> in <set>) ; (<int> not in <dict>)
        (<list> == <list>) ; (<list> < <list>) ; (<pair> <= <pair>) ; (<set> <= <set>) ; (<set> == <set>)
        (<dict> == <dict>)
        (<dict>.keys() == <set>) ; (<dict>.items() == <dict>.items()) ; (<range> == <range>) ; (<counter> <= <counter>)
        (<text> in <text>) ; (<text> < <text>) ; (<text> == <text>) ; <text>.startswith(<text>) ; <text>.isdigit()
        any(x > <int> for x in <iterable>) ; all(<iterable>) ; <set>.isdisjoint(<list>) ; (<any> == <any>)
        (Buff(<int>) == buff) ; (Cost(<int>, <int>) < TOWER) ; (<pair> in <dict>.items())""",
    ),
    "text": (
        "t ; name ; 'Imp' ; '' ; 'i' ; self.word ; Word.YES.value",
        """(<text> + <text>)[:9] ; <text>.lower() ; <text>.upper() ; <text>.title() ; <text>.strip() ; str(<int>)
        <text>[<int> :] ; <text>[::-1] ; <text>.replace(<text>, 'x') ; '-'.join(<text>.split()) ; f'{a}:{t}'[:9]
        (<text> or <text>) ; max(<text>, <text>) ; <text>.partition(' ')[2] ; <text>.removeprefix(<text>)""",
    ),
    "pair": (
        "(a, b) ; Spot(n) ; (1, 1)",
        "(<int>, <int>) ; divmod(<int>, 4) ; (<pair> if <bool> else <pair>)",
    ),
    "range": (
        "range(n) ; range(0)",
        "range(<int> % 5, <int> % 9) ; range(<int> % 9, -1, -2) ; <range>[<int> :]",
    ),
    "list": (
        "xs ; ys ; self.deck ; [a, b]",
        """list(<iterable>) ; sorted(<iterable>) ; sorted(<iterable>, key=<function>, reverse=<bool>) ; sorted(<set>)
        (<list> + <list>)[:12] ; (<list>[:4] * (<int> % 3)) ; <list>[<int> : <int>] ; <list>[:: <int> or -1]
        g[<int> % 3]
        [<int> + x for x in <iterable> if <bool> or x % 2] ; [x * y for x in <list>[:3] for y in <range>]
        [*<pair>, *<iterable>]
        [k for k, _ in <counter>.most_common(2)] ; [h(1) for h in [lambda v: v + x for x in <list>]]
        (<list> or <list>)""",
    ),
    "iterator": (
        "it ; self.deal() ; iter(ys)",
        """(x + <int> for x in <iterable> if x != <int>) ; map(<function>, <iterable>) ; filter(<function>, <iterable>)
        reversed(<list>) ; (u - v for u, v in zip(<iterable>, <iterable>))
        (u * v for u, v in enumerate(<iterable>, <int> % 5))
        (u - v for u, v in itertools.pairwise(<iterable>)) ; itertools.chain(<iterable>, <iterable>) ; iter(<iterable>)
        itertools.islice(<iterable>, <int> % 4) ; itertools.accumulate(<iterable>)
        itertools.takewhile(<function>, <iterable>)
        (u + v for u, v in itertools.combinations(<list>[:4], 2))
        (u - v for u, v in itertools.permutations(<list>[:3], 2))
        (u * v for u, v in itertools.product(<pair>, <range>)) ; itertools.islice(itertools.cycle(<iterable>), 5)""",
    ),
    "iterable": (
        "xs ; it ; q",
        "<list> ; <iterator> ; <iterator> ; <range> ; <pair> ; <dict> ; <dict>.values()",
    ),
    "dict": (
        "d",
        """{x % 4: <int> for x in <iterable>} ; {<int>: <int>, <int>: 2} ; dict(zip(<iterable>, <iterable>))
        (<dict> | <dict>)
        dict.fromkeys(<iterable>, <int>) ; dict(<counter>) ; {**<dict>, 1: <int>}""",
    ),
    "set": (
        "s ; RARE ; {1, n}",
        """set(<iterable>) ; {x % 3 for x in <iterable>} ; (<set> | <set>) ; (<set> & <set>) ; (<set> - <set>)
        (<set> ^ <set>)
        (<dict>.keys() & <set>) ; <set>.union(<iterable>)""",
    ),
    "counter": (
        "c",
        "Counter(<iterable>) ; (<counter> + <counter>) ; (<counter> - <counter>) ; (<counter> & <counter>)",
    ),
    "function": (
        "abs ; (lambda v: v + a) ; (lambda v: v % 3) ; EFFECTS['double' if n % 2 else 'next']",
        "(lambda v: v * <int> % 11) ; (lambda v, w=<int>: v - w) ; functools.partial(max, <int>) ; <list>.count",
    ),
    "any": (
        "None ; a",
        "<int> ; <float> ; <text> ; <list> ; <set> ; <dict> ; <range> ; <pair> ; <dict>.keys() ; <counter>",
    ),
}
_STATEMENTS = """a = <int> ; b += <int> ; a, b = <pair> ; f = <float> ; t = <text> ; xs = <list>[:12] ; it = <iterator>
self.note(<int>) ; self.note(<float>) ; self.note(<bool>) ; self.note(<text>) ; self.note(<list>) ; self.note(<dict>)
self.gold = <int> ; self.ratio = <float> ; self.flag = <bool> ; self.word = <text> ; self.stock[<text>] = <int>
len(ys) < 9 and ys.append(<int>) ; len(xs) < 9 and xs.insert(<int>, <int>) ; xs and xs.pop() ; xs.sort(key=<function>)
ys.reverse() ; ys[<int> : <int>] = <pair> ; del xs[<int> :: 2] ; a, *ys = [1, *<list>][:9] ; xs[<int>] += <int>
d[<int>] = <int> ; d.update(<dict>) ; s.add(<int>) ; s -= <set> ; s ^= <set> ; s.discard(<int>) ; c[<int>] += 1
c.subtract(<list>) ; c |= <counter> ; q.append(<int>) ; q.appendleft(<int>) ; q and q.popleft() ; q.rotate(<int>)
g[<int> % 3][2:] = [<int>] ; buff.amount -= <int> ; buff.targets.append(<int>) ; heapq.heapify(ys)"""
_BLOCKS = [
    "if <bool>:\n<block>\nelse:\n<block>",
    "for b in <iterable>:\n<block>",
    "for a in <iterable>:\n<block>\n    if <bool>:\n        break\nelse:\n<block>",
    "for _ in range(2):\n    if <bool>:\n        continue\n<block>",
    "def step():\n    nonlocal a\n    a = a % 9 + 1\n    return b\nself.note(step() + <int>)",
    "def some():\n    for x in <iterable>:\n        yield x + a\n    yield b\n"
    "rest = some()\nself.note(next(rest))\na += 1\nself.note(list(rest))",
    "match <pair>:\n    case (1, b):\n        pass\n    case (a, 0 | 1) if <bool>:\n        pass",
    "match <list>:\n    case [a]:\n        pass\n    case [_, b, *ys]:\n        pass",
]


def _options(text):
    return [option.strip() for option in re.split(r" ; |\n", text)]


def program(seed, statements=4):
    dice = random.Random(seed)

    def filled(template, depth):
        return re.sub(r"<([a-z]+)>", lambda hole: expression(hole[1], depth - 1), template)

    def expression(kind, depth):
        if kind == "block":
            return textwrap.indent(statement(depth), "    ")
        simple, compound = map(_options, _EXPRESSIONS[kind])
        return filled(dice.choice(compound if depth > 0 and dice.random() < 0.75 else simple), depth)

    def statement(depth):
        is_block = depth > 2 and dice.random() < 0.35
        return filled(dice.choice(_BLOCKS if is_block else _options(_STATEMENTS)), max(depth, 2))

    while True:
        code = _START + "\n".join([*(statement(3) for _ in range(statements)), _END])
        try:
            compile("def snippet():\n" + textwrap.indent(code, " "), "", "exec")
        except SyntaxError:  # such as := where Python forbids it
            continue
        return code


def disagreements(outcome):
    """The pairs of results that differ. Meeting a limit is no difference, since the run goes on in Python."""
    pairs = zip(outcome.plain, outcome.compiled, strict=False)
    return [(plain, compiled) for plain, compiled in pairs if compiled not in (plain, LIMIT)]


if __name__ == "__main__":
    seeds, refused, differing = range(*map(int, sys.argv[1:3])), 0, 0
    for seed in seeds:
        outcome = run_on_both_lanes(program(seed), optimised=seed % 10 == 0)
        refused += outcome.refusal is not None
        if found := disagreements(outcome):
            differing += 1
            print(f"Seed {seed} gives {found[0]}:\n{program(seed)}\n", flush=True)
    print(f"{len(seeds)} programs: {differing} differ, {refused} refused")
    sys.exit(differing > 0)

"""The functions of `bots.learned.vectors` as assembly with vector instructions. Each gives the very same bits."""

from functools import cache

from workbench.bots.learned.terms import AMOUNT_SHIFT, GAIN, LEAK, ROW_BITS, SOURCE_BITS, UNIT, WIDTH
from workbench.bots.learned.vectors import GRADIENT_UNIT, MEAN_UNIT

_FLOATS, _INTS = f"<{WIDTH} x float>", f"<{WIDTH} x i32>"


class _Writer:
    """Writes one function. Each method adds instructions, and returns the name of their result."""

    def __init__(self, name: str, parameters: str, returns: str = "void") -> None:
        self.lines = [f"define internal fastcc {returns} @{name}({parameters}) nounwind {{", "start:"]

    def get(self, instruction: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {instruction}")
        return name

    def row(self, matrix: str, index: str) -> str:
        return self.get(f"getelementptr [{WIDTH} x float], ptr {matrix}, i64 {index}")

    def load(self, matrix: str, index: str, kind: str = _FLOATS) -> str:
        return self.get(f"load {kind}, ptr {self.row(matrix, index)}, align 4")

    def store(self, matrix: str, index: str, value: str, kind: str = _FLOATS) -> None:
        self.lines.append(f"store {kind} {value}, ptr {self.row(matrix, index)}, align 4")

    def repeated(self, number: str) -> str:
        first = self.get(f"insertelement {_FLOATS} poison, float {number}, i64 0")
        return self.get(f"shufflevector {_FLOATS} {first}, {_FLOATS} poison, {_INTS} zeroinitializer")

    def times(self, one: str, other: str) -> str:
        return self.get(f"fmul {_FLOATS} {one}, {other}")

    def accumulate(self, matrix: str, index: str, floats: str) -> None:
        whole = self.get(f"freeze {_INTS} {self.get(f'fptosi {_FLOATS} {floats} to {_INTS}')}")
        self.store(matrix, index, self.get(f"add {_INTS} {self.load(matrix, index, _INTS)}, {whole}"), _INTS)

    def leaky(self, signs: str, floats: str) -> str:
        """`floats`, made smaller wherever `signs` is not positive."""
        positive = self.get(f"fcmp ogt {_FLOATS} {signs}, zeroinitializer")
        small = self.times(floats, self.repeated(str(LEAK)))
        return self.get(f"select <{WIDTH} x i1> {positive}, {_FLOATS} {floats}, {_FLOATS} {small}")

    def mean_product(self, one: str, other: str) -> str:
        return self.get(f"fmul float {self.folded(self.times(one, other))}, {1 / WIDTH}")

    def root(self, number: str) -> str:
        size = self.get(f"call float @llvm.fabs.f32(float {number})")
        return self.get(f"call float @llvm.sqrt.f32(float {size})")

    def take_gradient(self) -> str:
        """That of row %target, as floats. It is cleared."""
        whole = self.load("%vector_gradients", "%target", _INTS)
        self.store("%vector_gradients", "%target", "zeroinitializer", _INTS)
        return self.get(f"sitofp {_INTS} {whole} to {_FLOATS}")

    def folded(self, floats: str) -> str:
        size = WIDTH
        while size > 1:
            kind, size = f"<{size} x float>", size // 2
            indexes = (", ".join(f"i32 {first + at}" for at in range(size)) for first in (0, size))
            low, high = [
                self.get(f"shufflevector {kind} {floats}, {kind} poison, <{size} x i32> <{each}>")
                for each in indexes
            ]
            floats = self.get(f"fadd <{size} x float> {low}, {high}")
        return self.get(f"extractelement <1 x float> {floats}, i64 0")

    def begin_loop(self, start: str, stop: str) -> None:
        """Over %at. %total is the sum of what `end_loop` is given."""
        self.lines += [
            "br label %head\nhead:",
            f"%at = phi i64 [{start}, %start], [%next, %body]",
            f"%total = phi {_FLOATS} [zeroinitializer, %start], [%sum, %body]",
            f"%more = icmp slt i64 %at, {stop}",
            "br i1 %more, label %body, label %done\nbody:",
        ]

    def end_loop(self, addend: str = "zeroinitializer") -> None:
        self.lines += [
            f"%sum = fadd {_FLOATS} %total, {addend}",
            "%next = add i64 %at, 1",
            "br label %head\ndone:",
        ]

    def term(self) -> tuple[str, str, str]:
        """The row, source and amount of term %at."""
        word = self.get(f"load i64, ptr {self.get('getelementptr i64, ptr %terms, i64 %at')}")
        source = self.get(f"and i64 {self.get(f'lshr i64 {word}, {ROW_BITS}')}, {(1 << SOURCE_BITS) - 1}")
        amount = self.get(f"sitofp i64 {self.get(f'ashr i64 {word}, {AMOUNT_SHIFT}')} to float")
        scaled = self.repeated(self.get(f"fmul float {amount}, {1 / UNIT}"))
        return self.get(f"and i64 {word}, {(1 << ROW_BITS) - 1}"), source, scaled

    def entry(self, matrix: str, index: str, kind: str) -> str:
        """The address of entry %at of a row."""
        return self.get(f"getelementptr {kind}, ptr {self.row(matrix, index)}, i64 %at")

    def finish(self, result: str = "void") -> str:
        return "\n".join([*self.lines, f"ret {result}", "}"])


_TERMS = "ptr %vectors, i64 %target, ptr %weights, ptr %terms, i64 %from, i64 %stop"
_PRODUCT = "ptr %vectors, i64 %target, i64 %source, ptr %weights, i64 %first"
_GRADIENTS = "ptr %vector_gradients, ptr %weight_gradients"


def _sum_terms() -> str:
    code = _Writer("sum_terms", _TERMS)
    code.begin_loop("%from", "%stop")
    row, source, amount = code.term()
    code.end_loop(code.times(code.times(code.load("%weights", row), code.load("%vectors", source)), amount))
    rectified = code.leaky("%total", "%total")
    size = code.root(code.get(f"fadd float 1.0, {code.mean_product(rectified, rectified)}"))
    code.store(
        "%vectors", "%target", code.times(rectified, code.repeated(code.get(f"fdiv float 1.0, {size}")))
    )
    return code.finish()


def _sum_terms_back() -> str:
    code = _Writer("sum_terms_back", f"{_TERMS}, {_GRADIENTS}, ptr %touched")
    output, gradient = code.load("%vectors", "%target"), code.take_gradient()
    shrinking = code.root(code.get(f"fsub float 1.0, {code.mean_product(output, output)}"))
    along = code.times(output, code.repeated(code.mean_product(gradient, output)))
    gradient = code.leaky(
        output, code.times(code.get(f"fsub {_FLOATS} {gradient}, {along}"), code.repeated(shrinking))
    )
    code.begin_loop("%from", "%stop")
    row, source, amount = code.term()
    change = code.times(gradient, amount)
    code.accumulate("%weight_gradients", row, code.times(change, code.load("%vectors", source)))
    code.accumulate("%vector_gradients", source, code.times(change, code.load("%weights", row)))
    code.lines.append(f"store i8 1, ptr {code.get(f'getelementptr i8, ptr %touched, i64 {row}')}")
    code.end_loop()
    return code.finish()


def _centre() -> str:
    code = _Writer("centre", _PRODUCT)
    offset = code.get(f"fsub {_FLOATS} {code.load('%vectors', '%source')}, {code.load('%weights', '%first')}")
    code.store("%vectors", "%target", code.times(offset, code.repeated(str(GAIN))))
    return code.finish()


def _centre_back() -> str:
    code = _Writer("centre_back", f"ptr %vectors, i64 %target, i64 %source, i64 %mean, {_GRADIENTS}")
    code.accumulate(
        "%vector_gradients", "%source", code.times(code.take_gradient(), code.repeated(str(GAIN)))
    )
    offset = code.times(code.load("%vectors", "%target"), code.repeated(str(MEAN_UNIT)))
    code.accumulate("%weight_gradients", "%mean", offset)
    return code.finish()


def _multiply() -> str:
    code = _Writer("multiply", _PRODUCT)
    code.begin_loop("0", str(WIDTH))
    factor = code.repeated(code.get(f"load float, ptr {code.entry('%vectors', '%source', 'float')}"))
    code.end_loop(code.times(code.load("%weights", code.get("add i64 %first, %at")), factor))
    bias = code.load("%weights", code.get(f"add i64 %first, {WIDTH}"))
    code.store("%vectors", "%target", code.get(f"fadd {_FLOATS} %total, {bias}"))
    return code.finish()


def _multiply_back() -> str:
    code = _Writer("multiply_back", f"{_PRODUCT}, {_GRADIENTS}")
    change = code.take_gradient()
    code.accumulate("%weight_gradients", code.get(f"add i64 %first, {WIDTH}"), change)
    code.begin_loop("0", str(WIDTH))
    row = code.get("add i64 %first, %at")
    factor = code.repeated(code.get(f"load float, ptr {code.entry('%vectors', '%source', 'float')}"))
    code.accumulate("%weight_gradients", row, code.times(change, factor))
    whole = code.get(f"fptosi float {code.folded(code.times(code.load('%weights', row), change))} to i32")
    entry = code.entry("%vector_gradients", "%source", "i32")
    total = code.get(f"add i32 {code.get(f'load i32, ptr {entry}')}, {code.get(f'freeze i32 {whole}')}")
    code.lines.append(f"store i32 {total}, ptr {entry}")
    code.end_loop()
    return code.finish()


def _dot() -> str:
    code = _Writer("dot", "ptr %vectors, i64 %one, i64 %other", "double")
    total = code.folded(code.times(code.load("%vectors", "%one"), code.load("%vectors", "%other")))
    return code.finish(f"double {code.get(f'fpext float {total} to double')}")


def _dot_back() -> str:
    code = _Writer("dot_back", "ptr %vectors, i64 %one, i64 %other, ptr %vector_gradients, double %gradient")
    factor, unit = (
        code.repeated(code.get("fptrunc double %gradient to float")),
        code.repeated(f"{GRADIENT_UNIT}.0"),
    )
    for target, source in (("%one", "%other"), ("%other", "%one")):
        code.accumulate(
            "%vector_gradients", target, code.times(code.times(code.load("%vectors", source), factor), unit)
        )
    return code.finish()


@cache
def assembly() -> str:
    declared = "declare float @llvm.sqrt.f32(float)\ndeclare float @llvm.fabs.f32(float)\n"
    return declared + "\n".join(
        write()
        for write in (
            _sum_terms,
            _sum_terms_back,
            _centre,
            _centre_back,
            _multiply,
            _multiply_back,
            _dot,
            _dot_back,
        )
    )

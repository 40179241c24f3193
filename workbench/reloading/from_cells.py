"""Keep a design in step with the notebook cells that hold its rules."""

import sys
import weakref
from types import FunctionType
from typing import Any

from workbench.compiler.fingerprint import Fingerprint
from workbench.designs.errors import RuleError
from workbench.designs.sources import remember_cells
from workbench.kit import Game
from workbench.kit.state import resolve_types
from workbench.reloading.from_files import Follower

_followers: "weakref.WeakSet[CellFollower]" = weakref.WeakSet()


def shell_of(rules: type) -> Any:
    """The IPython shell in which a class was defined, if any."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return (
        shell
        if shell is not None and shell.user_ns.get(rules.__name__) is rules and rules.__module__ == "__main__"
        else None
    )


def follower_of(rules: type[Game], key: object) -> "CellFollower | None":
    """A cell that both defines rules and loads them must get the design that the open widgets show."""
    return next((each for each in _followers if each.key == key and each.is_outdated_by(rules)), None)


class CellFollower:
    """`key` says how the design was loaded."""

    def __init__(self, follower: Follower, rules: type[Game], key: object) -> None:
        self.follower, self.key = follower, key
        self._shell = shell_of(rules)
        self._set_aside: list[tuple[type, str, object]] = []
        self._refused = ""
        self._accept(rules)
        vars(follower)["cells"] = self  # which keeps this alive for as long as the design
        _followers.add(self)
        if _after_cell not in self._shell.events.callbacks["post_run_cell"]:
            self._shell.events.register("post_run_cell", _after_cell)

    def is_outdated_by(self, rules: type[Game]) -> bool:
        return rules is not self._rules and rules.__name__ == self._rules.__name__

    def catch_up(self, failure: BaseException | None = None) -> None:
        """`failure` is what stopped the cell that has just run."""
        history, rules = self.follower.history, self._shell.user_ns.get(self._rules.__name__)
        if not (isinstance(rules, type) and issubclass(rules, Game)):
            return
        with history.lock:
            self._rejoin()
            try:
                resolve_types(rules)
                code = Fingerprint([rules]).hash
            except Exception as error:
                code, failure = repr(error), error
            if (rules, code) == (self._rules, self._code) and not self._rebound():
                if self._refused:
                    self._refused = ""
                    history.tell(None)
                return
            before = self._classes
            if f"{id(rules)} {code}" == self._refused:
                self._detach(before)
            elif failure is None and self.follower.reload(rules, revised=True):
                namespace = self._namespace
                self._accept(rules)
                self._detach([cls for cls in before if cls not in self._classes], namespace)
                self._set_aside.clear()
            else:
                self._detach(before)
                self._refused = f"{id(rules)} {code}"
                history.tell(history.trouble if failure is None else RuleError.caused_by(failure))
                if failure is None:
                    print(f"{history.trouble}\nThe last rules that worked are still in use.", file=sys.stderr)

    def _accept(self, rules: type[Game]) -> None:
        fingerprint = Fingerprint([rules])
        self._rules, self._code, self._classes, self._refused = (
            rules,
            fingerprint.hash,
            fingerprint.classes,
            "",
        )
        self._namespace = _frozen(self._shell.user_ns, fingerprint)
        remember_cells(rules, self._shell.history_manager.input_hist_parsed)
        self.follower.history.compare_rules()

    def _rebound(self) -> bool:
        """Whether a class that the rules use has been defined again, even in the same words."""
        names = self._shell.user_ns
        return any(
            names.get(cls.__name__, cls) is not cls
            for cls in self._classes
            if cls.__name__ in self._namespace
        )

    def _detach(self, classes: list[type], namespace: dict[str, Any] | None = None) -> None:
        """Rebind the classes' methods to a saved copy of the notebook's globals, so later cells cannot alter them."""
        for cls in classes:
            for name, member in list(vars(cls).items()):
                twin = _bound_to(
                    member, self._shell.user_ns, self._namespace if namespace is None else namespace
                )
                if twin is not member:
                    self._set_aside.append((cls, name, member))
                    setattr(cls, name, twin)

    def _rejoin(self) -> None:
        while self._set_aside:
            setattr(*self._set_aside.pop())


def _frozen(notebook: dict[str, Any], fingerprint: Fingerprint) -> dict[str, Any]:
    """The notebook's names that the rules use, with its functions tied to the copy."""
    codes, names = [function.__code__ for function in fingerprint.functions], {"__name__", "__builtins__"}
    for code in codes:
        names.update(code.co_names)
        codes += [part for part in code.co_consts if isinstance(part, type(code))]
    namespace: dict[str, Any] = {}
    namespace |= {name: _bound_to(notebook[name], notebook, namespace) for name in names & notebook.keys()}
    return namespace


def _bound_to(member: Any, notebook: dict[str, Any], namespace: dict[str, Any]) -> Any:
    if isinstance(member, property):
        return property(*(_bound_to(part, notebook, namespace) for part in (member.fget, member.fset)))
    if isinstance(member, staticmethod | classmethod):
        return type(member)(_bound_to(member.__func__, notebook, namespace))
    if not (isinstance(member, FunctionType) and member.__globals__ is notebook):
        return member
    twin = FunctionType(member.__code__, namespace, member.__name__, member.__defaults__, member.__closure__)
    twin.__kwdefaults__, twin.__annotations__ = member.__kwdefaults__, member.__annotations__
    vars(twin).update(vars(member))
    return twin


def _after_cell(result: Any) -> None:
    for follower in list(_followers):
        follower.catch_up(result and result.error_in_exec)

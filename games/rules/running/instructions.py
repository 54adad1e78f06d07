"""What each instruction does to a table of states, but for the moves.

Each gives None to go on to the next instruction, or says how it has moved on by itself. None changes
anything until it can no longer raise `Divergence` or `SharedObjectChange`, after which it is run again.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from typing import Any

from cournot.games.rules.errors import RuleError
from cournot.games.rules.language.code import Code
from cournot.games.rules.language.vocabulary import BUILTINS
from cournot.games.rules.library import containers, prelude
from cournot.games.rules.library.containers import EXHAUSTED, decided
from cournot.games.rules.library.operators import OPERATIONS
from cournot.games.rules.running.calls import call_builtin, new_frame
from cournot.games.rules.running.states import States
from cournot.games.rules.values import vectorised
from cournot.games.rules.values.columns import Numbers
from cournot.games.rules.values.heap import will_change
from cournot.games.rules.values.lifting import PYTHON_ERRORS, Divergence, each_case
from cournot.games.rules.values.objects import UNSET, Delegation, Frame, Function
from cournot.games.rules.values.text import as_text
from cournot.solver.runtime.errors import printable


class Flow(Enum):
    JUMPED = "within the function, or into another"
    RETURNED = "to the caller, where other states may join it"
    ENDED = "out of the outermost function, with its result on the stack"


def _unassigned(name: str) -> RuleError:
    if name in BUILTINS:
        return RuleError(f"{name} has no value yet, and this variable hides the built-in {name}; rename it")
    return RuleError(f"{name} has no value yet; assign it before this line, on every path")


def _constant(states: States, frame: Frame, value: Any) -> None:
    frame.stack.append(value)


def _builtin(states: States, frame: Frame, name: str) -> None:
    frame.stack.append(prelude.builtin(name))


def _load(states: States, frame: Frame, slot: int) -> None:
    if (value := frame.slots[slot]) is UNSET:
        raise _unassigned(frame.code.variables[slot])
    frame.stack.append(value)


def _load_cell(states: States, frame: Frame, slot: int) -> None:
    if (value := frame.slots[slot].value) is UNSET:
        raise _unassigned(frame.code.variables[slot])
    frame.stack.append(value)


def _load_global(states: States, frame: Frame, name: str) -> None:
    if (value := states.globals.get(name, UNSET)) is UNSET:
        if name not in BUILTINS:
            raise _unassigned(name)
        value = prelude.builtin(name)
    frame.stack.append(value)


def _store(states: States, frame: Frame, slot: int) -> None:
    frame.slots[slot] = frame.stack.pop()


def _store_cell(states: States, frame: Frame, slot: int) -> None:
    will_change(frame.slots[slot])
    frame.slots[slot].value = frame.stack.pop()


def _store_global(states: States, frame: Frame, name: str) -> None:
    will_change(states.globals)
    states.globals[name] = frame.stack.pop()


def _pop(states: States, frame: Frame, _: None) -> None:
    frame.stack.pop()


def _duplicate(states: States, frame: Frame, count: int) -> None:
    frame.stack += frame.stack[-count:]


def _fetch(states: States, frame: Frame, under: int) -> None:
    """Push the value that lies under so many others."""
    frame.stack.append(frame.stack[-1 - under])


def _bury(states: States, frame: Frame, under: int) -> None:
    """Move the top value under so many others."""
    top = frame.stack.pop()
    frame.stack.insert(-under, top)


def _unpack(states: States, frame: Frame, pattern: tuple[int, int | None]) -> None:
    frame.stack[-1:] = containers.unpacked(frame.stack[-1], *pattern)[::-1]


def _operate(states: States, frame: Frame, argument: tuple[str, int]) -> Flow | None:
    name, count = argument
    below = len(frame.stack) - count
    return give(states, frame, below, OPERATIONS[name](*frame.stack[below:]))


def give(states: States, frame: Frame, below: int, result: Any) -> Flow | None:
    """Replace all but the first `below` values on the stack with a result."""
    if type(result) is Delegation:
        return _invoke(states, frame, below, prelude.builtin(result.name), result.arguments, result.keywords)
    frame.stack[below:] = (result,)
    return None


def _jump(states: States, frame: Frame, target: int) -> Flow:
    frame.at = target
    return Flow.JUMPED


def _conditional(when: bool, keep: bool) -> Callable[[States, Frame, int], Flow | None]:
    """`keep` leaves the tested value on the stack if the jump is taken, as `and` and `or` need."""

    def jump(states: States, frame: Frame, target: int) -> Flow | None:
        taken = decided(frame.stack[-1]) == when
        if not (taken and keep):
            frame.stack.pop()
        return _jump(states, frame, target) if taken else None

    return jump


def _select(states: States, frame: Frame, end: int) -> Flow | None:
    """A short cut for `a if test else b`, whose instructions follow: compute both in all rows, and pick.

    That spares parting the table and joining it again. If either formula fails, even in a row that would
    not have used it, the ordinary instructions run instead.
    """
    test = containers.truth(frame.stack[-1])
    if type(test) is not Numbers or test.numerators.all() or not test.numerators.any():
        return None
    both = replace(frame, stack=[])
    try:
        for name, argument in frame.code.instructions[frame.at + 2 : end]:
            if name != "jump":
                INSTRUCTIONS[name](states, both, argument)
    except (RuleError, Divergence, *PYTHON_ERRORS):
        return None
    if (picked := vectorised.where(test.numerators, *both.stack)) is None:
        return None
    frame.stack[-1] = picked
    return _jump(states, frame, end)


def _next(states: States, frame: Frame, exhausted: int) -> Flow | None:
    """Push the next item of the iterator on the stack, or jump if it has none."""
    iterator = frame.stack[-1]
    if type(iterator) is not Frame:
        if (item := containers.advance(iterator)) is EXHAUSTED:
            return _jump(states, frame, exhausted)
        frame.stack.append(item)
        return None
    if iterator.at == len(iterator.code.instructions):
        return _jump(states, frame, exhausted)
    will_change(iterator)
    if any(iterator is running for running in states.frames):
        raise RuleError("a generator cannot take items from itself")
    iterator.depth = frame.depth + 1
    states.frames.append(iterator)
    return Flow.JUMPED


def _function(states: States, frame: Frame, code: Code) -> None:
    below = len(frame.stack) - len(code.signature.with_defaults)
    captured = tuple([frame.slots[slot] for slot in code.captured])
    frame.stack[below:] = (Function(code, tuple(frame.stack[below:]), captured),)


def _call(states: States, frame: Frame, argument: tuple[int, tuple[str, ...]]) -> Flow | None:
    count, names = argument
    stack = frame.stack
    below = len(stack) - count - len(names) - 1
    keywords = dict(zip(names, stack[below + 1 + count :], strict=True)) if names else {}
    return _invoke(states, frame, below, stack[below], stack[below + 1 : below + 1 + count], keywords)


def _call_packed(states: States, frame: Frame, _: None) -> Flow | None:
    return _invoke(states, frame, len(frame.stack) - 3, *frame.stack[-3:])


def _invoke(
    states: States,
    frame: Frame,
    below: int,
    callee: Any,
    arguments: Sequence[Any],
    keywords: Mapping[str, Any],
) -> Flow | None:
    if type(callee) is not Function:
        return give(states, frame, below, call_builtin(callee, arguments, keywords))
    called = new_frame(callee, arguments, keywords, frame.depth + 1)
    if callee.code.is_generator:
        return give(states, frame, below, called)
    del frame.stack[below:]
    states.frames.append(called)
    return Flow.JUMPED


def _enter_or_call(states: States, frame: Frame, tail: int) -> Flow | None:
    """A function that returns its own result hands over its frame, so that all its branches can merge."""
    callee, arguments, keywords = frame.stack[-3:]
    if type(callee) is not Function or callee.code is not frame.code:
        return _call_packed(states, frame, None)
    frame.stack = [new_frame(callee, arguments, keywords, frame.depth + 1)]
    return _jump(states, frame, tail)


def _tail_call(states: States, frame: Frame, _: None) -> Flow:
    states.frames[-1] = frame.stack.pop()
    return Flow.JUMPED


def _yield(states: States, frame: Frame, _: None) -> Flow:
    frame.at += 1
    return _resume_caller(states, frame)


def _return(states: States, frame: Frame, _: None) -> Flow:
    if len(states.frames) == 1:
        return Flow.ENDED
    if not frame.code.is_generator:
        return _resume_caller(states, frame)
    frame.at, frame.stack = len(frame.code.instructions), []
    states.frames.pop()
    caller = states.frames[-1]
    caller.at = caller.code.instructions[caller.at][1]
    return Flow.RETURNED


def _resume_caller(states: States, frame: Frame) -> Flow:
    states.frames.pop()
    caller = states.frames[-1]
    caller.stack.append(frame.stack.pop())
    caller.at += 1
    return Flow.RETURNED


def _fail(states: States, frame: Frame, cause: str | None) -> None:
    def fail(message: Any) -> None:
        said = None if message is None else printable(as_text(message)[:300])
        raise RuleError(": ".join(filter(None, (cause, said))))

    each_case(fail, len(states.paths), frame.stack[-1])


INSTRUCTIONS: dict[str, Callable[[States, Frame, Any], Flow | None]] = {
    "constant": _constant,
    "builtin": _builtin,
    "load": _load,
    "load_cell": _load_cell,
    "load_global": _load_global,
    "store": _store,
    "store_cell": _store_cell,
    "store_global": _store_global,
    "pop": _pop,
    "duplicate": _duplicate,
    "fetch": _fetch,
    "bury": _bury,
    "unpack": _unpack,
    "operate": _operate,
    "jump": _jump,
    "jump_if": _conditional(True, keep=False),
    "jump_unless": _conditional(False, keep=False),
    "keep_if": _conditional(True, keep=True),
    "keep_unless": _conditional(False, keep=True),
    "select": _select,
    "next": _next,
    "function": _function,
    "call": _call,
    "call_packed": _call_packed,
    "enter_or_call": _enter_or_call,
    "tail_call": _tail_call,
    "yield": _yield,
    "return": _return,
    "fail": _fail,
}

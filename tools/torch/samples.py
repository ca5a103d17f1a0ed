"""Seeded calls of PyTorch's operators, from the OpInfo database that PyTorch tests itself with."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, islice, zip_longest
from typing import Any

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode

Operator = Any
OpInfo = Any

aten = torch.ops.aten

# The first of these that an operator supports is its usual type.
USUAL_TYPES = [torch.float32, torch.int64, torch.int32, torch.bool, torch.complex64]
MOST_ELEMENTS = 50_000
MOST_SAMPLES = 400


@dataclass(frozen=True)
class Call:
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    origin: str

    @property
    def tensors(self) -> list[torch.Tensor]:
        return tensors_in((self.args, self.kwargs))

    def substitute(self, values: Sequence[Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The arguments, with the values in place of the tensors."""
        remaining = iter(values)
        args, kwargs = pytree.tree_map_only(torch.Tensor, lambda _: next(remaining), (self.args, self.kwargs))
        return args, kwargs

    def copy(self) -> "Call":
        """The same call on dense copies, as a compiled module would be given them."""
        copies = [x.detach().resolve_conj().clone(memory_format=torch.contiguous_format) for x in self.tensors]
        return Call(self.function, *self.substitute(copies), self.origin)

    def describe(self) -> str:
        args, kwargs = self.substitute([f"{x.dtype}{list(x.shape)}".removeprefix("torch.") for x in self.tensors])
        return ", ".join([*map(str, args), *(f"{name}={value}" for name, value in kwargs.items())])

    def is_small_and_dense(self) -> bool:
        return all(x.layout == torch.strided and x.numel() <= MOST_ELEMENTS for x in self.tensors)


def tensors_in(tree: object) -> list[torch.Tensor]:
    return [leaf for leaf in pytree.tree_leaves(tree) if isinstance(leaf, torch.Tensor)]


def opinfo_name(info: OpInfo) -> str:
    return ".".join(filter(None, [info.name, info.variant_test_name]))


def samples_of(info: OpInfo, dtype: torch.dtype | None, *, requires_grad: bool = False) -> Iterator[Call]:
    supported = info.supported_dtypes("cpu")
    dtype = next((each for each in ([dtype] if dtype else USUAL_TYPES) if each in supported), None)
    if dtype is None or (requires_grad and not (info.supports_autograd and dtype.is_floating_point)):
        return
    torch.manual_seed(0)
    for sample in islice(info.sample_inputs("cpu", dtype, requires_grad=requires_grad), MOST_SAMPLES):
        call = Call(info.op, (sample.input, *sample.args), sample.kwargs, opinfo_name(info))
        if call.is_small_and_dense():
            yield call


def choose(calls: Sequence[Call], count: int) -> list[Call]:
    """A seeded choice, in the order given."""
    return [calls[at] for at in sorted(random.Random(0).sample(range(len(calls)), min(count, len(calls))))]


def opinfo_calls(count: int, dtype: torch.dtype | None, wanted: Callable[[str], object]) -> Iterator[list[Call]]:
    """Calls of each OpInfo's public function."""
    for info in op_db:
        if wanted(opinfo_name(info)):
            yield [call.copy() for call in choose(list(samples_of(info, dtype)), count)]


def operator_name(operator: Operator) -> str:
    return str(operator.__name__).removesuffix(".default")


def core_operators() -> list[Operator]:
    operators = []
    for qualified in sorted(torch._C._dispatch_get_all_op_names()):
        if qualified.startswith("aten::"):
            name, _, overload_name = qualified.removeprefix("aten::").partition(".")
            operators.append(overload(name, overload_name or "default"))
    return [operator for operator in operators if operator and torch.Tag.core in operator.tags]


@cache
def overload(name: str, overload_name: str) -> Operator | None:
    return getattr(getattr(aten, name, None), overload_name, None)


def spellings(call: Call) -> Iterator[Call]:
    """The call, and how an export may spell it in operators that eager PyTorch never dispatches."""
    yield call
    operator: Operator = call.function
    name, overload_name = operator.__name__.split(".")
    args = call.args
    # pow.Scalar is not the twin of pow_.Scalar: its scalar is the base.
    if name.endswith("_") and name != "pow_" and (functional := overload(name[:-1], overload_name)):
        yield replace(call, function=functional)
    scalar = overload(name, overload_name.replace("Tensor", "Scalar")) if overload_name.startswith("Tensor") else None
    if scalar and len(args) == 2 and isinstance(args[1], torch.Tensor) and args[1].dim() == 0:
        yield replace(call, function=scalar, args=(args[0], args[1].item()))
    if operator == aten.pow.Tensor_Tensor and args[0].dim() == 0:
        yield replace(call, function=aten.pow.Scalar, args=(args[0].item(), args[1]))
    if operator == aten._embedding_bag_forward_only.default:
        yield replace(call, function=aten._embedding_bag.default)
    if operator == aten.native_batch_norm.default and not args[5]:
        yield replace(call, function=aten._native_batch_norm_legit_no_training.default, args=args[:5] + args[6:])
    if operator == aten.dropout.default:
        yield replace(call, function=aten.native_dropout.default)


@cache
def is_composite(operator: Operator) -> bool:
    """Whether PyTorch runs the operator by calling others."""
    has_kernel = partial(torch._C._dispatch_has_kernel_for_dispatch_key, operator.name())
    return bool(has_kernel("CompositeImplicitAutograd") and not has_kernel("CPU"))


class CoreRecorder(TorchDispatchMode):  # type: ignore[misc]
    """Notes the calls of Core ATen operators, by operator and by the OpInfo that made them."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count
        self.origin = ""
        self.calls: dict[Operator, dict[str, list[Call]]] = defaultdict(lambda: defaultdict(list))

    def __torch_dispatch__(
        self, operator: Operator, types: object, args: tuple[Any, ...] = (), kwargs: dict[str, Any] | None = None
    ) -> object:
        call = Call(operator, args, kwargs or {}, self.origin)
        before = [each.copy() for each in spellings(call) if self.wants(each)]
        if is_composite(operator):
            with self:
                result = operator._op_dk(torch._C.DispatchKey.CompositeImplicitAutograd, *args, **call.kwargs)
        else:
            result = operator(*args, **call.kwargs)
        for each in before:
            self.calls[each.function][self.origin].append(each)
        return result

    def wants(self, call: Call) -> bool:
        operator: Operator = call.function
        if torch.Tag.core not in operator.tags:
            return False
        has_room = len(self.calls[operator][self.origin]) < self.count or is_named_after(self.origin, operator)
        return has_room and call.is_small_and_dense()

    def forward(self, call: Call) -> None:
        # Without inference mode, composite operators are taken apart before they get here.
        with torch.inference_mode(), self:
            call.function(*call.args, **call.kwargs)

    def backward(self, call: Call) -> None:
        results = [x for x in tensors_in(call.function(*call.args, **call.kwargs)) if x.requires_grad]
        gradients = [torch.randn_like(x) for x in results]
        with self:
            torch.autograd.backward(results, gradients)


@cache
def is_named_after(origin: str, operator: Operator) -> bool:
    """Whether the OpInfo is the operator's own, as `nn.functional.group_norm` is for `native_group_norm`."""
    name = operator.__name__.split(".")[0].strip("_").removeprefix("native_")
    return name in (word.strip("_").removeprefix("native_") for word in origin.split("."))


def core_calls(count: int, dtype: torch.dtype | None) -> dict[Operator, list[Call]]:
    """Calls of each core operator: from its own OpInfos, and from others that reach it if those give too few."""
    forward, backward = CoreRecorder(count), CoreRecorder(count)
    core = core_operators()
    for info in op_db:
        forward.origin = backward.origin = opinfo_name(info)
        is_own = any(is_named_after(forward.origin, operator) for operator in core)
        record(forward.forward, islice(samples_of(info, dtype), None if is_own else count))
        if info.name.startswith("nn.functional."):
            record(backward.backward, islice(samples_of(info, dtype, requires_grad=True), count))

    chosen = {}
    for operator in core:
        by_origin = forward.calls.get(operator) or backward.calls.get(operator, {})
        own = [call for origin, calls in by_origin.items() if is_named_after(origin, operator) for call in calls]
        others = [calls for origin, calls in by_origin.items() if not is_named_after(origin, operator)]
        random.Random(0).shuffle(others)
        in_turns = filter(None, chain.from_iterable(zip_longest(*others)))
        chosen[operator] = list(islice(distinct(chain(choose(list(distinct(own)), count), in_turns)), count))
    return chosen


def distinct(calls: Iterable[Call]) -> Iterator[Call]:
    """Drops the calls that differ from an earlier one only in the values of their tensors."""
    seen = set()
    for call in calls:
        if (description := call.describe()) not in seen:
            seen.add(description)
            yield call


def record(run: Callable[[Call], None], calls: Iterator[Call]) -> None:
    for call in calls:
        try:
            run(call)
        except (RuntimeError, TypeError, ValueError, AssertionError):
            # PyTorch refuses a few of its own samples on a CPU or in inference mode. What ran until then is kept.
            continue

"""A Llama-style decoder in onnxruntime's own fused ops, which is how model hubs serve such decoders as .onnx files."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from tools.conformance.case_folder import Array
from tools.models.network import Network

MICROSOFT = "com.microsoft"
BLOCK = 32


def quantise(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Codes from 0 to 15, with 8 for zero, and a scale for each block of a row."""
    blocks = weight.unflatten(1, (-1, BLOCK))
    scales = blocks.gather(2, blocks.abs().argmax(2, keepdim=True)) / -8
    return (blocks / scales).nan_to_num().round().add(8).clamp(0, 15).to(torch.uint8), scales


def round_to_4_bits(model: torch.nn.Module) -> None:
    """Gives the layers' projections the values that 4 bits hold, so that PyTorch is the reference for that file too."""
    for layer in model.model.layers.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.quantised = codes, scales = quantise(layer.weight)
            layer.weight.copy_(((codes.float() - 8) * scales).flatten(1))


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.initializers: list[TensorProto] = []

    def constant(self, value: torch.Tensor | Array) -> str:
        name = f"constant_{len(self.initializers)}"
        self.initializers.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def add(self, op: str, *inputs: str, outputs: tuple[str | None, ...] = (None,), **attributes: object) -> list[str]:
        """An output of None is given a name. A `domain` may be among the attributes."""
        names = [f"{op}_{len(self.nodes)}_{at}" if name is None else name for at, name in enumerate(outputs)]
        self.nodes.append(helper.make_node(op, inputs, names, **attributes))  # type: ignore[arg-type]
        return names

    def linear(self, x: str, layer: torch.nn.Module, output: str | None = None) -> str:
        if not hasattr(layer, "quantised"):
            return self.add("MatMul", x, self.constant(layer.weight.detach().T), outputs=(output,))[0]
        codes, scales = layer.quantised
        packed = self.constant(codes[..., ::2] | codes[..., 1::2] << 4)
        sizes = {"K": layer.in_features, "N": layer.out_features, "bits": 4, "block_size": BLOCK}
        return self.add("MatMulNBits", x, packed, self.constant(scales.flatten()), domain=MICROSOFT, **sizes)[0]


def lengths(graph: Graph) -> tuple[str, str]:
    """What GroupQueryAttention takes in place of a mask: each row's last position, and the total length."""
    one = graph.constant(np.array([1]))
    [counts] = graph.add("ReduceSum", "attention_mask", one)
    [total] = graph.add("Gather", *graph.add("Shape", "attention_mask"), graph.constant(np.array(1)))
    last, length = (graph.add("Cast", x, to=TensorProto.INT32)[0] for x in (*graph.add("Sub", counts, one), total))
    return last, length


def add_decoder(graph: Graph, model: torch.nn.Module) -> None:
    config, body = model.config, model.model
    angles = torch.outer(torch.arange(config.max_position_embeddings), body.rotary_emb.inv_freq)
    tables = graph.constant(angles.cos()), graph.constant(angles.sin())
    last, length = lengths(graph)
    heads = {"num_heads": config.num_attention_heads, "kv_num_heads": config.num_key_value_heads}

    def add_and_norm(residual: str, x: str, norm: torch.nn.Module) -> tuple[str, str]:
        inputs = residual, x, graph.constant(norm.weight.detach())
        settings = {"domain": MICROSOFT, "epsilon": config.rms_norm_eps}
        normed, _, _, total = graph.add(
            "SkipSimplifiedLayerNormalization", *inputs, outputs=(None, "", "", None), **settings
        )
        return total, normed

    [residual] = graph.add("Gather", graph.constant(body.embed_tokens.weight.detach()), "input_ids")
    norms = [*(layer.input_layernorm for layer in body.layers), body.norm]
    scale = graph.constant(norms[0].weight.detach())
    [x] = graph.add("SimplifiedLayerNormalization", residual, scale, axis=-1, epsilon=config.rms_norm_eps)
    for index, layer in enumerate(body.layers):
        attention, mlp = layer.self_attn, layer.mlp
        q, k, v = (graph.linear(x, each) for each in (attention.q_proj, attention.k_proj, attention.v_proj))
        q, k = (graph.add("RotaryEmbedding", each, "position_ids", *tables, domain=MICROSOFT)[0] for each in (q, k))
        past = f"past_key_values.{index}.key", f"past_key_values.{index}.value"
        outputs = None, f"present.{index}.key", f"present.{index}.value"
        x, _, _ = graph.add(
            "GroupQueryAttention", q, k, v, *past, last, length, outputs=outputs, domain=MICROSOFT, **heads
        )
        residual, x = add_and_norm(residual, graph.linear(x, attention.o_proj), layer.post_attention_layernorm)
        gate = graph.linear(x, mlp.gate_proj)
        [gate] = graph.add("Mul", gate, *graph.add("Sigmoid", gate))
        [x] = graph.add("Mul", gate, graph.linear(x, mlp.up_proj))
        residual, x = add_and_norm(residual, graph.linear(x, mlp.down_proj), norms[index + 1])
    graph.linear(x, model.lm_head, "logits")


def fused_onnx(network: Network, folder: Path) -> None:
    def declare(name: str, axes: dict[int, str], tensor: torch.Tensor) -> onnx.ValueInfoProto:
        shape = [axes.get(axis, size) for axis, size in enumerate(tensor.shape)]
        return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(tensor.numpy().dtype), shape)

    graph = Graph()
    add_decoder(graph, network.module.model)
    example = network.examples[0]
    inputs, outputs = (
        [declare(name, axes, tensor) for (name, axes), tensor in zip(signature.items(), tensors, strict=True)]
        for signature, tensors in [(network.inputs, example), (network.outputs, network.module(*example))]
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "decoder", inputs, outputs, graph.initializers),
        opset_imports=[helper.make_opsetid("", 14), helper.make_opsetid(MICROSOFT, 1)],
        ir_version=7,
    )
    onnx.save(model, folder / "model.onnx")

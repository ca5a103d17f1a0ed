"""The networks that give one token a call, and hand their keys and values on to the next call."""

from collections.abc import Sequence

import torch
import transformers

from tools.models.encoders import WHISPER, Function, spectrograms
from tools.models.fused_llama import round_to_4_bits
from tools.models.network import Decoding, Network, Signature

PROMPT = "The loom was invented because"
GREEDY_TOKENS = 16
TOKEN_AXES = {0: "batch", 1: "sequence"}


def to_cache(past: Sequence[torch.Tensor]) -> transformers.DynamicCache:
    cache = transformers.DynamicCache()
    for layer, (keys, values) in enumerate(zip(past[::2], past[1::2], strict=True)):
        cache.update(keys, values, layer)
    return cache


def from_cache(cache: transformers.DynamicCache) -> list[torch.Tensor]:
    return [tensor for layer in cache.layers for tensor in (layer.keys, layer.values)]


def cache_signature(prefix: str, layers: int, length: str) -> Signature:
    return {f"{prefix}.{layer}.{part}": {0: "batch", 2: length} for layer in range(layers) for part in ("key", "value")}


def empty_cache(batch: int, layers: int, heads: int, head_size: int) -> list[torch.Tensor]:
    return [torch.zeros(batch, heads, 0, head_size) for _ in range(2 * layers)]


def language_step(
    model: torch.nn.Module, ids: torch.Tensor, mask: torch.Tensor, positions: torch.Tensor, *past: torch.Tensor
) -> tuple[torch.Tensor, ...]:
    output = model(input_ids=ids, attention_mask=mask, position_ids=positions, past_key_values=to_cache(past))
    return (output.logits, *from_cache(output.past_key_values))


def language_model(name: str, *, in_4_bits: bool = False, new_tokens: int = 3) -> Network:
    """The second example has a batch of two, with a past, and `new_tokens` in each row."""
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    if in_4_bits:
        round_to_4_bits(model)
    module = Function(model, language_step)
    config = model.config
    layers = config.num_hidden_layers
    heads = getattr(config, "num_key_value_heads", config.num_attention_heads)

    def arguments(ids: torch.Tensor, past: Sequence[torch.Tensor] = ()) -> tuple[torch.Tensor, ...]:
        batch, length = ids.shape
        past = past or empty_cache(batch, layers, heads, config.hidden_size // config.num_attention_heads)
        total = past[0].shape[2] + length
        mask = torch.ones(batch, total, dtype=torch.int64)
        return (ids, mask, torch.arange(total - length, total).repeat(batch, 1), *(x.contiguous() for x in past))

    prompt = transformers.AutoTokenizer.from_pretrained(name)(PROMPT, return_tensors="pt").input_ids
    _, *past = module(*arguments(torch.randint(100, 5000, (2, 7))))
    examples = [arguments(prompt), arguments(torch.randint(100, 5000, (2, new_tokens)), past)]
    generated = model.generate(prompt, max_new_tokens=GREEDY_TOKENS, do_sample=False, pad_token_id=config.eos_token_id)
    decoding = Decoding(
        ["ids", "mask", "positions", *range(1, 2 * layers + 1)], generated[0, prompt.shape[1] :].tolist()
    )
    inputs = {"input_ids": TOKEN_AXES, "attention_mask": {0: "batch", 1: "total"}, "position_ids": TOKEN_AXES}
    inputs |= cache_signature("past_key_values", layers, "past")
    outputs = {"logits": TOKEN_AXES} | cache_signature("present", layers, "total")
    return Network(module, inputs, outputs, examples, name, decoding)


def language_model_without_cache(name: str) -> Network:
    """From tokens to the logits at all their positions."""
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    # Without a mask it would look for packed sequences, with an op that the exporter lacks.
    module = Function(model, lambda model, ids: (model(ids, attention_mask=torch.ones_like(ids), use_cache=False)[0],))
    examples = [(torch.randint(100, 5000, shape),) for shape in [(1, 32), (2, 7)]]
    return Network(module, {"input_ids": TOKEN_AXES}, {"logits": TOKEN_AXES}, examples, name)


def whisper_step(
    parts: torch.nn.ModuleList, ids: torch.Tensor, encoded: torch.Tensor, *past: torch.Tensor
) -> tuple[torch.Tensor, ...]:
    decoder, head = parts
    cache = transformers.EncoderDecoderCache(to_cache(past), transformers.DynamicCache())
    hidden = decoder(input_ids=ids, encoder_hidden_states=encoded, past_key_values=cache).last_hidden_state
    return (head(hidden), *from_cache(cache.self_attention_cache))


def whisper_decoder() -> Network:
    model = transformers.WhisperForConditionalGeneration.from_pretrained(WHISPER).eval()
    module = Function(torch.nn.ModuleList([model.model.decoder, model.proj_out]), whisper_step)
    layers, heads = model.config.decoder_layers, model.config.decoder_attention_heads
    cache_shape = (layers, heads, model.config.d_model // heads)
    tokenizer = transformers.AutoTokenizer.from_pretrained(WHISPER, language="en", task="transcribe")
    prompt = torch.tensor([tokenizer.prefix_tokens])

    encoded = model.model.encoder(spectrograms(2)).last_hidden_state
    _, *past = module(prompt.repeat(2, 1), encoded, *empty_cache(2, *cache_shape))
    examples = [
        (prompt, encoded[:1], *empty_cache(1, *cache_shape)),
        (torch.randint(100, 5000, (2, 3)), encoded, *(x.contiguous() for x in past)),
    ]
    # Not `generate`, which for Whisper suppresses some tokens.
    ids = prompt
    for _ in range(GREEDY_TOKENS):
        logits = model(encoder_outputs=(encoded[:1],), decoder_input_ids=ids, use_cache=False).logits
        ids = torch.cat([ids, logits[:, -1:].argmax(-1)], 1)
    tokens = ids[0, prompt.shape[1] :].tolist()
    decoding = Decoding(["ids", "encoded", *range(1, 2 * layers + 1)], tokens, "whisper-tiny-encoder")
    inputs = {"input_ids": TOKEN_AXES, "encoder_hidden_states": {0: "batch"}}
    inputs |= cache_signature("past_key_values", layers, "past")
    outputs = {"logits": TOKEN_AXES} | cache_signature("present", layers, "total")
    return Network(module, inputs, outputs, examples, WHISPER, decoding)

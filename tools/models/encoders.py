"""The networks that give their answer in one call."""

from collections.abc import Callable

import timm
import torch
import transformers
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

from tools.models.network import Network

SENTENCES = [
    "A weft is the thread that is drawn through the warp.",
    "Compilers turn programs into other programs, and most of their work is in deciding what not to do at run time.",
    "It rained.",
]


class Function(torch.nn.Module):  # type: ignore[misc]
    """A model behind a function from tensors to a tuple of tensors."""

    def __init__(self, model: torch.nn.Module, function: Callable[..., tuple[torch.Tensor, ...]]) -> None:
        super().__init__()
        self.model = model
        self.function = function
        self.eval()

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return self.function(self.model, *inputs)


def images(batch: int, height: int, width: int) -> torch.Tensor:
    """Patches of colour with some grain, which excite a network more as photographs do than plain noise would."""
    patches = torch.nn.functional.interpolate(torch.randn(batch, 3, 12, 12), (height, width), mode="bicubic")
    return patches + 0.2 * torch.randn_like(patches)


def minilm(*, padded: bool = True) -> Network:
    name = "sentence-transformers/all-MiniLM-L6-v2"
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    inputs = ["input_ids", "attention_mask", "token_type_ids"]
    second = SENTENCES if padded else SENTENCES[1:2] * 2
    batches = [tokenizer(texts, padding=True, return_tensors="pt") for texts in (SENTENCES[:1], second)]
    axes = {0: "batch", 1: "sequence"}
    module = Function(
        transformers.AutoModel.from_pretrained(name),
        lambda model, *tensors: (model(**dict(zip(inputs, tensors, strict=True))).last_hidden_state,),
    )
    examples = [tuple(batch[key] for key in inputs) for batch in batches]
    return Network(module, dict.fromkeys(inputs, axes), {"last_hidden_state": axes}, examples, name)


def classifier(name: str) -> Network:
    try:
        model, weights = timm.create_model(name, pretrained=True), f"timm/{name}"
    except (HfHubHTTPError, LocalEntryNotFoundError):
        model, weights = timm.create_model(name), "seeded random weights, since the hub does not serve it"
        # With the initial statistics, the activations would fade to nothing, and any result would pass.
        torch.optim.swa_utils.update_bn([images(8, 224, 224)], model)
    module = Function(model, lambda model, pixels: (model(pixels),))
    examples = [(images(1, 224, 224),), (images(2, 224, 224),)]
    return Network(module, {"pixel_values": {0: "batch"}}, {"logits": {0: "batch"}}, examples, weights)


def dinov2() -> Network:
    name = "facebook/dinov2-small"
    module = Function(transformers.AutoModel.from_pretrained(name), lambda model, x: (model(x).last_hidden_state,))
    inputs = {"pixel_values": {0: "batch", 2: "height", 3: "width"}}
    examples = [(images(1, 224, 224),), (images(2, 112, 154),)]
    return Network(module, inputs, {"last_hidden_state": {0: "batch", 1: "patches"}}, examples, name)


WHISPER = "openai/whisper-tiny"


def spectrograms(batch: int) -> torch.Tensor:
    """Whisper's features for a few seconds of a hum whose pitch and loudness wander."""
    time = torch.arange(64_000) / 16_000
    phases = [2 * torch.pi * (110 * (index + 1) * time + 4 * torch.sin(5 * time)) for index in range(batch)]
    sounds = [sum(torch.sin(k * phase) / k for k in range(1, 9)) * torch.sin(4 * time) ** 2 / 8 for phase in phases]
    extract = transformers.WhisperFeatureExtractor.from_pretrained(WHISPER)
    return extract([sound.numpy() for sound in sounds], sampling_rate=16_000, return_tensors="pt").input_features


def whisper_encoder() -> Network:
    encoder = transformers.WhisperModel.from_pretrained(WHISPER).encoder
    module = Function(encoder, lambda model, features: (model(features).last_hidden_state,))
    examples = [(spectrograms(1),), (spectrograms(2),)]
    return Network(module, {"input_features": {0: "batch"}}, {"last_hidden_state": {0: "batch"}}, examples, WHISPER)

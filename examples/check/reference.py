"""Writes expected.json: PyTorch's answers to cases.json, and for the picture that picture.ts draws.

pip install torch transformers timm
python examples/check/reference.py
"""

import json
from pathlib import Path

import timm
import torch
from transformers import AutoConfig, AutoModel, AutoModelForCausalLM, AutoTokenizer

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


def search() -> list[dict[str, object]]:
    name = "sentence-transformers/all-MiniLM-L6-v2"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)

    def embed(text: str) -> torch.Tensor:
        states = model(**tokenizer(text, return_tensors="pt")).last_hidden_state
        return torch.nn.functional.normalize(states.mean(dim=1))[0]

    passages = [passage for note in CASES["notes"].values() for passage in note.split("\n\n")]
    scored = sorted(((float(embed(text) @ embed(CASES["query"])), text) for text in passages), reverse=True)
    return [{"text": text, "score": round(score, 5)} for score, text in scored[:3]]


def chat() -> str:
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    messages = [{"role": "user", "content": CASES["question"]}]
    prompt = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt", return_dict=True)
    tokens = model.generate(**prompt, max_new_tokens=CASES["tokens"], do_sample=False)
    return str(tokenizer.decode(tokens[0, prompt["input_ids"].shape[1] :], skip_special_tokens=True))


def photo() -> list[dict[str, object]]:
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
    labels = AutoConfig.from_pretrained("microsoft/resnet-50").id2label
    # The middle square of a picture of 320 by 224.
    y, x = torch.meshgrid(torch.arange(224), torch.arange(48, 48 + 224), indexing="ij")
    rings = ((x - 140) ** 2 + (y - 100) ** 2) // 40 % 256
    pixels = torch.stack([rings, (x + 2 * y) % 256, 255 - y], dim=-1) / 255
    pixels = (pixels - torch.tensor(model.pretrained_cfg["mean"])) / torch.tensor(model.pretrained_cfg["std"])
    best = model(pixels.permute(2, 0, 1)[None])[0].softmax(dim=0).topk(5)
    return [
        {"text": labels[int(index)].split(",")[0], "score": round(float(score), 5)}
        for score, index in zip(*best, strict=True)
    ]


if __name__ == "__main__":
    with torch.no_grad():
        answers = {"search": search(), "chat": chat(), "photo": photo()}
    Path(__file__).with_name("expected.json").write_text(json.dumps(answers, indent=2) + "\n")

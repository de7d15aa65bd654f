"""Fine-tunes low-rank adapters on an encoder's last used layers.

Usage: adapters.py MODEL_FOLDER LAYERS TEXTS OUTPUT

TEXTS is JSON Lines with `text`, `label` and `held_out`. OUTPUT is a safetensors file in which the change to
each weight NAME is the product of NAME.up and NAME.down.
"""

import json
import sys

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from transformers import AutoModel, PreTrainedTokenizerFast

ADAPTED_LAYERS = 3
RANK = 8
EPOCHS = 2
BATCH = 8
LEARNING_RATE = 6e-4
PENALTY = 1.0


# Where PyTorch is not installed, the type checker cannot see the base class.
class Adapted(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, x: Tensor) -> Tensor:
        return self.frozen(x) + x @ self.down.T @ self.up.T


def through(layers: nn.Module, states: Tensor) -> Tensor:
    for layer in layers.children():
        output = layer(states)
        states = output[0] if isinstance(output, tuple) else output
    return states


def main(folder: str, layers: int, texts: str, output: str) -> None:
    torch.manual_seed(1)
    # Denormal numbers in attention make a CPU several times as slow.
    torch.set_flush_denormal(True)
    with open(texts, encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    labels = torch.tensor([record["label"] for record in records])
    is_held_out = torch.tensor([record["held_out"] for record in records])
    training, held_out = (~is_held_out).nonzero()[:, 0], is_held_out.nonzero()[:, 0]
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=f"{folder}/tokenizer.json")
    model = AutoModel.from_pretrained(folder).eval().requires_grad_(False)
    first = layers - ADAPTED_LAYERS
    lower, upper = model.encoder.layer[:first], model.encoder.layer[first:layers]

    # The lower layers never change, so each text passes through them once.
    pieces = [torch.tensor([tokenizer(record["text"])["input_ids"][:512]]) for record in records]
    inputs = [through(lower, model.embeddings(ids)) for ids in pieces]

    def mean_state(text: Tensor) -> Tensor:
        return through(upper, inputs[int(text)])[0, 1:-1].mean(0)

    # The head starts from a ridge, so that the adapters' few steps are not spent on finding it.
    frozen = torch.stack([mean_state(text) for text in torch.arange(len(records))])
    centre, typical = frozen[training].mean(0), labels[training].mean()
    x = frozen[training] - centre
    head = torch.linalg.solve(x.T @ x + PENALTY * torch.eye(x.shape[1]), x.T @ (labels[training] - typical))
    shift = nn.Parameter(torch.zeros(()))

    def report(name: str, states: Tensor) -> None:
        predictions = (states - centre) @ head + typical + shift
        pearson = torch.corrcoef(torch.stack([predictions, labels[held_out]]))[0, 1]
        rmse = (predictions - labels[held_out]).square().mean().sqrt()
        print(f"  {name}, held out: Pearson {pearson:.4f}, RMSE {rmse:.4f}", flush=True)

    report("frozen", frozen[held_out])
    adapters = {
        name: Adapted(module)
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear) and any(f".layer.{layer}." in name for layer in range(first, layers))
    }
    for name, adapter in adapters.items():
        model.set_submodule(name, adapter)
    learned = [shift] + [part for adapter in adapters.values() for part in (adapter.down, adapter.up)]
    optimiser = torch.optim.AdamW(learned, LEARNING_RATE, weight_decay=0.0)
    steps = EPOCHS * len(training.split(BATCH))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 30, 1 - step / steps)
    )
    for _ in range(EPOCHS):
        for batch in training[torch.randperm(len(training))].split(BATCH):
            for text in batch:
                error = (mean_state(text) - centre) @ head + typical + shift - labels[text]
                (error.square() / BATCH).backward()
            nn.utils.clip_grad_norm_(learned, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    tensors = {
        f"{name}.weight.{side}": getattr(adapter, side).detach()
        for name, adapter in adapters.items()
        for side in ("up", "down")
    }
    save_file(tensors, output)
    with torch.no_grad():
        report("adapted", torch.stack([mean_state(text) for text in held_out]))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3], sys.argv[4])

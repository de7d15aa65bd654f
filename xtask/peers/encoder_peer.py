"""Prints the seconds that PyTorch takes for the mean states of a table's texts, once the model is loaded.

Usage: encoder_peer.py MODEL_FOLDER LAYERS THREADS TEXTS
"""

import json
import sys
import time

import torch
from transformers import AutoModel, PreTrainedTokenizerFast

folder, layers, threads, path = sys.argv[1:]
torch.set_num_threads(int(threads))
tokenizer = PreTrainedTokenizerFast(tokenizer_file=f"{folder}/tokenizer.json", pad_token="<pad>")
model = AutoModel.from_pretrained(folder, num_hidden_layers=int(layers), add_pooling_layer=False).eval()
with open(path, encoding="utf-8") as lines:
    texts = sorted((json.loads(line)["text"] for line in lines), key=len)


def seconds(batch: int) -> float:
    start = time.perf_counter()
    with torch.inference_mode():
        for first in range(0, len(texts), batch):
            pieces = tokenizer(texts[first : first + batch], padding=True, return_tensors="pt")
            model(pieces["input_ids"], pieces["attention_mask"]).last_hidden_state.mean(1)
    return time.perf_counter() - start


print(min(seconds(batch) for batch in (1, 8)))

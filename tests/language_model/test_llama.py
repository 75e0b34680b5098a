"""A real server, with a model far too weak. LLAMA_BIN, or else PATH, tells where llama.cpp is."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import numpy as np
import pytest
from huggingface_hub import snapshot_download

from tests.language_model.answering import consult, relations
from tests.published import column

pytestmark = pytest.mark.llama
MODEL, KEY = "HuggingFaceTB/SmolLM2-135M-Instruct", "a-key-for-this-test"


def convert(folder, out):
    """Write the makers' weights in llama.cpp's format."""
    import gguf

    config = SimpleNamespace(**json.loads((folder / "config.json").read_text()))
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_freq_base(config.rope_theta)

    tokeniser = json.loads((folder / "tokenizer.json").read_text())
    ids, special = tokeniser["model"]["vocab"], {each["id"] for each in tokeniser["added_tokens"]}
    kinds = gguf.TokenType.NORMAL, gguf.TokenType.CONTROL
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(ids, key=ids.get))
    writer.add_token_types([kinds[id in special] for id in range(len(ids))])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    data = (folder / "model.safetensors").read_bytes()
    start, width = 8 + int.from_bytes(data[:8], "little"), config.hidden_size
    half = width // config.num_attention_heads // 2
    for name, tensor in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = (start + each for each in tensor["data_offsets"])
            values = (np.frombuffer(data[first:last], "<u2").astype("u4") << 16).view("f4")
            if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbouring pairs
                values = values.reshape(-1, 2, half, width).swapaxes(1, 2)
            values = values.reshape(tensor["shape"])
            own = names.get_name(name, try_suffixes=[".weight"])
            writer.add_tensor(own, values.astype("f2") if values.ndim > 1 else values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    program = shutil.which("llama-server", path=os.environ.get("LLAMA_BIN"))
    assert program, "Install conda-forge's llama.cpp, and put its bin folder in LLAMA_BIN."
    files = ["config.json", "tokenizer*.json", "model.safetensors"]
    weights = tmp_path_factory.mktemp("llama") / "model.gguf"
    convert(Path(snapshot_download(MODEL, allow_patterns=files)), weights)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 120
    options = (
        f"--host 127.0.0.1 --port {port} --api-key {KEY} --ctx-size 4096 --parallel 1 --threads 1"
    )
    with subprocess.Popen([program, "--model", weights, *options.split()]) as server:
        try:
            while True:
                assert server.poll() is None and time.monotonic() < deadline
                with suppress(httpx.TransportError):
                    if httpx.get(f"{url}/health", trust_env=False).is_success:
                        break
                time.sleep(0.2)
            yield SimpleNamespace(url=url)
        finally:
            server.terminate()


def test_a_weak_model_is_understood_tested_and_ignored(built, llama, caplog, monkeypatch):
    before = relations(built)
    monkeypatch.setenv("LLAMA_KEY", KEY)
    options = "[sources.judge.options]\ntemperature = 0\nmax_tokens = 300"
    consult(built, llama, tables=options, key_env="LLAMA_KEY", terms_per_request=1)
    built.build()
    assert column(built, "SELECT term FROM thesaurus_store.answer WHERE is_control")
    assert "so the thesaurus is built without it" in caplog.text
    assert relations(built) == before


def test_a_wrong_key_is_named(built, llama, caplog, monkeypatch):
    monkeypatch.setenv("LLAMA_KEY", "another")
    consult(built, llama, key_env="LLAMA_KEY")
    built.build()
    assert "HTTP 401; check its `url` and its key" in caplog.text

#!/usr/bin/env python3
"""Rewrites the prices, output caps, context windows and retirement dates that Shakedown ships.

They come from the data file of LiteLLM's Python package. pip downloads its newest wheel; nothing of it is installed or run.
Usage: scripts/refresh-model-facts.py [WHEEL]
"""

import json
import re
import subprocess
import sys
import tempfile
import zipfile
from decimal import Decimal
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "engine/src/main/resources/dev/shakedown/model"
PROVIDERS = {"anthropic", "deepseek", "gemini", "groq", "mistral", "openai", "xai"}
MODES = {"chat", "responses", "embedding", "audio_transcription"}
RATES = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cache_read": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
    "cache_write_1h": "cache_creation_input_token_cost_above_1hr",
}


def scaled(rate: Decimal, factor: int) -> float:
    return float(round(rate * factor, 8))


def rates(entry: dict, suffix: str = "") -> dict:
    return {ours: scaled(entry[theirs + suffix], 10**6) for ours, theirs in RATES.items() if theirs + suffix in entry}


def price(entry: dict) -> dict | None:
    usual = rates(entry)
    if entry["mode"] == "embedding":
        usual["output"] = 0
    if entry["mode"] == "audio_transcription" and "input" not in usual and "input_cost_per_second" in entry:
        return {"input": 0, "output": 0, "audio_minute": scaled(entry["input_cost_per_second"], 60)}
    if "input" not in usual or "output" not in usual:
        return None
    for key in entry:
        if tier := re.fullmatch(r"input_cost_per_token(_above_(\d+)k_tokens)", key):
            dearer = {"output": usual["output"]} | rates(entry, tier[1])
            return usual | {"long_prompt": {"above": int(tier[2]) * 1000, "price": dearer}}
    return usual


def needs_responses(name: str, entry: dict) -> bool:
    """From gpt-5.6, Chat Completions refuses tools."""
    version = re.match(r"openai/gpt-(\d+)(?:\.(\d+))?", name)
    recent = version is not None and (int(version[1]), int(version[2] or 0)) >= (5, 6)
    return recent or (name.startswith("openai/") and entry["mode"] == "responses")


def facts(source: dict) -> dict:
    found = {}
    for key, entry in source.items():
        provider = entry.get("litellm_provider")
        if provider in PROVIDERS and entry.get("mode") in MODES and not key.startswith("ft:"):
            name = f"{provider}/{key.removeprefix(provider + '/')}"
            known = {
                "price": price(entry),
                "output_cap": entry.get("max_output_tokens"),
                "context_window": entry.get("max_input_tokens"),
                "retires": entry.get("deprecation_date"),
                "needs_responses": needs_responses(name, entry),
            }
            found[name] = {field: value for field, value in known.items() if value}
    return found


def write(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as package:
        source = json.loads(package.read("litellm/model_prices_and_context_window_backup.json"), parse_float=Decimal)
        licence = package.read(next(name for name in package.namelist() if name.endswith("-info/licenses/LICENSE")))
    lines = [f"{json.dumps(name)}: {json.dumps(known)}" for name, known in sorted(facts(source).items())]
    credit = f"model-facts.json is drawn from LiteLLM {wheel.name.split('-')[1]} by scripts/refresh-model-facts.py.\n\n"
    (FOLDER / "model-facts.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    (FOLDER / "model-facts-licence.txt").write_bytes(credit.encode() + licence)
    print(f"Wrote {len(lines)} models from {wheel.name}")


with tempfile.TemporaryDirectory() as scratch:
    if len(sys.argv) == 1:
        download = ["download", "--quiet", "--no-deps", "--only-binary", ":all:", "--dest", scratch, "litellm"]
        subprocess.run([sys.executable, "-m", "pip", *download], check=True)
    write(Path(sys.argv[1]) if len(sys.argv) > 1 else next(Path(scratch).glob("*.whl")))

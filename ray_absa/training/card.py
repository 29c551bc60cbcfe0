"""The model card, written from what the config records."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import Any

from ray_absa.evaluation.metrics import METRIC_TITLES
from ray_absa.inference.config import ModelConfig

_GIVEN_ONLY = "It judges the aspects that it is given, and finds none itself."
_POLISHED = "A second fit gave the gold labels more weight."
_NARROWED = "A last fit narrowed its feed-forward blocks, to at most {feed_forward} units."


def write_card(config: ModelConfig, path: Path) -> None:
    facts = config.provenance
    settings = facts["settings"]
    domains = [(name, ", ".join(found) or "none") for name, found in config.domains.items()]
    lines = [
        "# Model card",
        "",
        f"A ray-absa model ({config.architecture}) for English reviews, stored in "
        f"{'int8' if config.int8 else 'float32'}. This page is generated from `config.json`.",
        "",
        *(_table(["Domain", "Categories detected"], domains) if domains else [_GIVEN_ONLY, ""]),
        *_training(facts, "Training"),
        "## Figures",
        "",
        "In percent. Accuracy and macro-F1 are for polarity, with the aspect given. The epoch and "
        f"the temperature were chosen on dev. One run, with seed {settings['seed']}.",
        "",
    ]
    of_teacher = {"the teacher, on test": facts.get("distilled", {}).get("teacher_figures", {})}
    for split, by_source in (facts["figures"] | of_teacher).items():
        rows = [
            (title, *(f"{100 * m[key]:.1f}" if key in m else "" for m in by_source.values()))
            for key, title in METRIC_TITLES.items()
            if any(key in metrics for metrics in by_source.values())
        ]
        lines += _table([split.capitalize(), *by_source], rows) if rows else []
    path.write_text("\n".join(lines), encoding="utf-8")


def _training(facts: dict[str, Any], title: str) -> list[str]:
    """What a model learnt from, and then what the model that it was fine-tuned from did."""
    settings = facts["settings"]
    rows = [
        (
            s["name"],
            f"{s['texts']:,}",
            s["dropped"],
            s["credit"] or "",
            s["terms"] or "the trainer's",
        )
        for s in facts["data"]
    ]
    lexicon = settings["lexicon"] or (
        "its starting model's" if "base" in facts else "VADER (Hutto and Gilbert 2014, MIT)"
    )
    architecture = settings.get("architecture", "one-pass")
    has_encoder = architecture == "one-pass" or "bert" in architecture
    start = settings["encoder" if has_encoder else "vectors"]
    lines = [
        f"## {title}",
        "",
        f"It starts from `{start}`, whose terms apply."
        + f" Its lexicon is {lexicon}." * (architecture in ("one-pass", "atlx")),
        "",
        *_table(["Labelled data", "Texts", "Dropped as dev or test", "Labelled by", "Terms"], rows),
    ]
    if distilled := facts.get("distilled"):
        teacher = distilled["teacher"].get("settings", {}).get("encoder", "an unrecorded encoder")
        count = distilled.get("teachers", 1)
        unlabelled = [
            (PurePath(s["path"]).name, f"{s['sentences']:,}", s["terms"])
            for s in distilled["unlabelled"]
        ]
        lines += [
            f"It also learnt from {distilled['model_labelled_sentences']:,} model-labelled "
            "sentences of reviews"
            + " and rewordings of the labelled data"
            * bool(distilled.get("variations"))
            + f", and from {distilled['made_up_sentences']:,} made by joining their clauses. "
            f"The teacher was built on `{teacher}`"
            + ", further pretrained on the reviews" * bool(distilled.get("pretraining"))
            + f", and was the mean of {count} fits" * (count > 1)
            + ".",
            "",
            *([_POLISHED, ""] if "polish" in facts else []),
            *([_NARROWED.format(**facts["narrowing"]), ""] if "narrowing" in facts else []),
            *_table(["Unlabelled reviews", "Sentences drawn", "Terms"], unlabelled),
        ]
    return lines + (_training(facts["base"], "Its starting model") if facts.get("base") else [])


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    lines = [header, ["---"] * len(header), *rows]
    return ["| " + " | ".join(map(str, line)) + " |" for line in lines] + [""]

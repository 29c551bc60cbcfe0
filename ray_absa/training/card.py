"""The model card, written from what the config records."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import Any

from ray_absa.evaluation.metrics import METRIC_TITLES
from ray_absa.inference.architectures import ARCHITECTURES
from ray_absa.inference.config import ModelConfig, OnePassConfig

_NOT_MEASURED = "–"
_METHODS = {
    "descriptions": "The labels did not beat the descriptions alone, so it uses only those.",
    "examples": "The labelled texts are examples of its categories. The network is unchanged.",
    "fine-tuning": "The network was fine-tuned on the labelled texts.",
}


def write_card(config: ModelConfig, path: Path) -> None:
    """Write the card of a model to `path`, as Markdown."""
    facts = config.provenance
    lines = [
        "# Model card",
        "",
        f"A ray-absa model ({config.architecture}), stored in "
        f"{'int8' if config.int8 else 'float32'}. Its languages: {', '.join(config.languages)}. "
        "This page is generated from `config.json`.",
        "",
        *_abilities(config),
        *_figures(facts),
        *_training(facts, "Training"),
    ]
    path.write_text("\n".join(lines), encoding="utf-8")


def _abilities(config: ModelConfig) -> list[str]:
    if not isinstance(config, OnePassConfig):
        return ["It judges the aspects that it is given, and finds none itself.", ""]
    abilities = {
        "terms": config.finds_terms,
        "opinion phrases": config.finds_phrases,
        "any category from its description": config.has_topics,
    }
    found = ", ".join(name for name, able in abilities.items() if able) or "no aspects itself"
    rows = [
        (domain, ", ".join(category.name for category in config.categories_of(domain)) or "none")
        for domain in config.domains
    ]
    return [f"It finds {found}.", "", *_table(["Domain", "Categories detected by default"], rows)]


def _figures(facts: dict[str, Any]) -> list[str]:
    lines = [
        "## Figures",
        "",
        "In percent. Accuracy and macro-F1 are for polarity, with the aspect given. The epoch, the "
        "temperature and the thresholds were chosen on dev. A dash means that the set has no such "
        f"labels. One run, with seed {facts['settings']['seed']}.",
        "",
    ]
    if crossed := facts.get("cross_validation"):
        rows = [
            (name, count, *(f"{100 * f1[name]:.0f}" for f1 in crossed["f1"].values()))
            for name, count in crossed["labels"].items()
        ]
        lines += [f"Detection F1 over five folds. {_METHODS[crossed['method']]}", ""]
        lines += _table(["Category", "Texts", *crossed["f1"]], rows)
    of_teacher = {"the teacher, on test": facts.get("distilled", {}).get("teacher_figures", {})}
    for split, by_source in (facts["figures"] | of_teacher).items():
        keys = [key for key in METRIC_TITLES if any(key in m for m in by_source.values())]
        rows = [
            (name, *(f"{100 * m[key]:.1f}" if key in m else _NOT_MEASURED for key in keys))
            for name, m in by_source.items()
        ]
        if keys:
            lines += _table([split.capitalize(), *(METRIC_TITLES[key] for key in keys)], rows)
    return lines


def _training(facts: dict[str, Any], title: str) -> list[str]:
    """Say what a model learnt from, and then what its starting model did."""
    settings = facts["settings"]
    traits = ARCHITECTURES[settings.get("architecture", "one-pass")]
    start = settings["encoder" if traits.has_encoder else "vectors"]
    sentences = [f"It starts from `{start}`, whose terms apply."]
    if traits.uses_lexicon:
        usual = "its starting model's" if "base" in facts else "VADER (Hutto and Gilbert 2014, MIT)"
        sentences.append(f"Its lexicon is {settings['lexicon'] or usual}.")
    if topic_encoder := settings.get("topic_encoder"):
        sentences.append(f"Its topic vectors were kept near those of `{topic_encoder}`.")
    if topic_space := settings.get("topic_space"):
        sentences.append(f"Its topic vectors are in the space of the model `{topic_space}`.")
    rows = [
        (
            source["name"],
            f"{source['texts']:,}",
            source["dropped"],
            source["credit"] or "the trainer",
            source["terms"] or "the trainer's",
        )
        for source in facts["data"]
    ]
    header = ["Labelled data", "Texts", "Dropped as dev or test", "Labelled by", "Terms"]
    lines = [f"## {title}", "", " ".join(sentences), "", *_table(header, rows)]
    if "distilled" in facts:
        lines += _distillation(facts)
    elif "narrowing" in facts:
        note = "It is that model with a faster encoder, taught to give the same logits."
        lines += [note, "", *_unlabelled(facts["narrowing"]["unlabelled"])]
    return lines + (_training(facts["base"], "Its starting model") if facts.get("base") else [])


def _distillation(facts: dict[str, Any]) -> list[str]:
    distilled = facts["distilled"]
    teacher = distilled["teacher"].get("settings", {}).get("encoder", "an unrecorded encoder")
    sentences = [
        f"It also learnt from {distilled['model_labelled_sentences']:,} model-labelled texts.",
        f"The teacher was built on `{teacher}`.",
    ]
    optional = [
        (distilled.get("pretraining"), "That was further pretrained on the reviews."),
        (distilled.get("teachers", 1) > 1, f"It was the mean of {distilled.get('teachers')} fits."),
        (distilled.get("variations"), "Some of those texts were rewordings of the labelled data."),
        (
            distilled["made_up_sentences"],
            f"Another {distilled['made_up_sentences']:,} were made by joining clauses.",
        ),
        ("polish" in facts, "A second fit gave the gold labels more weight."),
        ("narrowing" in facts, "A last fit made its encoder faster."),
    ]
    sentences += [sentence for applies, sentence in optional if applies]
    return [" ".join(sentences), "", *_unlabelled(distilled["unlabelled"])]


def _unlabelled(sources: Iterable[dict[str, Any]]) -> list[str]:
    rows = [(PurePath(s["path"]).name, f"{s['sentences']:,}", s["terms"]) for s in sources]
    return _table(["Unlabelled reviews", "Texts drawn", "Terms"], rows)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    lines = [header, ["---"] * len(header), *rows]
    return ["| " + " | ".join(map(str, line)) + " |" for line in lines] + [""]

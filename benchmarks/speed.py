"""Print the speed section of docs/benchmarks.md, from one run of about ten minutes.

pip install --no-deps pyabsa==2.4.2 pycld2    The second is for release 0.1.0.
python benchmarks/speed.py [PART...]          From the root of a clone. By default every part.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
import rivals
from common import (
    command,
    long_reviews,
    restaurant_pairs,
    short_reviews,
    timed,
    write_dump,
    yardstick,
)
from onnx import TensorProto, helper, numpy_helper

import ray_absa
from ray_absa.inference.categories import builtin_categories
from ray_absa.inference.cpu_runtime import CpuRuntime, onnxruntime  # with its telemetry off
from ray_absa.inference.encoding import Encoder
from ray_absa.inference.folder import LEXICON, ModelFolder
from ray_absa.lexicon.files import read_lexicon
from ray_absa.storage.paths import expand
from ray_absa.text.document import Document

REPEATS = 7
FIRST_RELEASE = "412ee81"
DUMP_REVIEWS = 50_000
DUMP_FILES = ("apps", "apps_banking", "apps_rides", "courses", "beauty", "services")
LONG, SHORT = long_reviews(200), short_reviews(3000)
BUNDLED = ModelFolder.open("bundled")


def seconds(texts, aspects=None, **options):
    analyzer = ray_absa.load(threads=1, device="cpu", **options)  # a new one remembers no word
    return timed(lambda: analyzer.analyze(texts, aspects))


def typical(texts, aspects=None):
    return median(seconds(texts, aspects) for _ in range(REPEATS))


@contextmanager
def timer_of(source):
    """Yields a function that times the Analyzer of the package in the folder `source`."""
    script = [sys.executable, Path(__file__).with_name("release.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(script, env=os.environ | {"PYTHONPATH": source}, **pipes) as process:

        def timer(texts):
            print(json.dumps(texts), file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield timer


def releases():
    print("| One thread | Reviews/s | Release 0.1.0's | Ratio | Core-hours for a million |")
    print("| --- " * 5 + "|")
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "ray_absa"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with timer_of(".") as now, timer_of(folder) as before:
            for name, texts in (("Long", LONG), ("Short", SHORT)):
                pairs = [(now(texts), before(texts)) for _ in range(REPEATS)]
                ours, first = (len(texts) / median(each) for each in zip(*pairs, strict=True))
                ratio, hours = median(b / a for a, b in pairs), 1e6 / ours / 3600
                print(
                    f"| {name} reviews | {ours:,.0f} | {first:,.0f} | {ratio:.2f} | {hours:.2f} |"
                )


def others():
    labels = [f"{c.name}: {c.description}" for c in builtin_categories("restaurant")]
    tools = {
        "PyABSA's triplet network": (rivals.pyabsa_triplets(), 20, 96),
        f"bart-large-mnli, {len(labels)} categories": (rivals.bart(labels), 8, 24),
    }
    print("| Tool | Reviews | Reviews/s | ray-absa on the same | Core-hours for a million |")
    print("| --- " * 5 + "|")
    analyzer = ray_absa.load(threads=1, device="cpu")
    analyzer.analyze(LONG[-20:] + SHORT[-100:])  # each tool is timed after its first call
    for name, (run, n_long, n_short) in tools.items():
        run(SHORT[-1:])
        for kind, texts in (("long", LONG[:n_long]), ("short", SHORT[:n_short])):
            theirs, ours = (timed(lambda f=f, t=texts: f(t)) for f in (run, analyzer.analyze))
            rate = len(texts) / theirs
            cells = f"{rate:.2f} | {theirs / ours:,.0f} times as fast | {1e6 / rate / 3600:,.0f}"
            print(f"| {name} | {len(texts)} {kind} | {cells} |")


def against_yardstick():
    texts, spans = restaurant_pairs()
    pairs, base = sum(map(len, spans)), yardstick()
    given, found = (pairs / typical(texts, aspects) for aspects in (spans, None))
    print("| Yardstick, pairs/s | Aspects given | Aspects found |\n| --- | --- | --- |")
    cells = (f"{rate:,.0f} ({rate / base:.0f} times)" for rate in (given, found))
    print(f"| {base:.1f} | {' | '.join(cells)} |")


def product_seconds(rows, inputs, outputs):
    """The least time that one thread takes for an int8 product of this shape."""
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "weights"], ["y"])],
        "product",
        [helper.make_tensor_value_info("x", TensorProto.UINT8, (rows, inputs))],
        [helper.make_tensor_value_info("y", TensorProto.INT32, (rows, outputs))],
        [numpy_helper.from_array(np.ones((inputs, outputs), np.int8), "weights")],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    x = np.ones((rows, inputs), np.uint8)
    return min(timed(lambda: session.run(None, {"x": x})) for _ in range(200))


def int8_limit():
    limit = 2 * 1024**3 / product_seconds(1024, 1024, 1024)
    encoder, rows = BUNDLED.config.encoder, CpuRuntime.batch_tokens
    width, middle = encoder["hidden_size"], encoder["intermediate_size"]
    heads = width * BUNDLED.config.attention_heads // encoder["num_attention_heads"]
    shapes = [(width, heads)] * 3 + [(heads, width), (width, middle), (middle, width)]
    per_token = sum(2 * inputs * outputs for inputs, outputs in shapes)
    alone = rows * per_token / sum(product_seconds(rows, *shape) for shape in shapes)
    encode = Encoder(BUNDLED.config, BUNDLED.tokenizer(), read_lexicon(BUNDLED.path / LEXICON))
    tokens = int(encode(list(map(Document, LONG))).lengths.sum())
    whole = tokens * encoder["num_hidden_layers"] * per_token / typical(LONG)
    print(
        f"One large int8 product reaches {limit / 1e9:.0f} GOP/s on this core. The encoder's "
        f"products run at {alone / limit:.0%} of that, and are {whole / alone:.0%} of the time."
    )


def commands():
    files = (expand(f"$RAY_ABSA_DATA/reviews-by-domain/en_{n}.jsonl.gz") for n in DUMP_FILES)
    lines = (line for f in files for line in gzip.decompress(Path(f).read_bytes()).splitlines())
    texts = [json.loads(line)["text"] for line in islice(lines, DUMP_REVIEWS)]
    library = timed(lambda: ray_absa.load(device="cpu").analyze(texts))
    with tempfile.TemporaryDirectory() as folder:
        dump = write_dump(Path(folder, "reviews.jsonl.gz"), ({"text": text} for text in texts))
        score = command("score", dump, "-o", Path(folder, "out"))
    print(
        f"On {len(texts):,} reviews and every core, `analyze` takes {library:.0f} s, and `score` "
        f"with its report {score:.0f} s: {library / score:.2f} of the library's rate."
    )
    starts = [command("predict", "The food is great but the service is awful.") for _ in range(5)]
    print(f"`predict` takes {median(starts):.2f} s from a cold start.")


def corrections():
    lexicon = BUNDLED.path / LEXICON
    words = [(w, v) for (w, _), v in read_lexicon(lexicon).means().items() if w.isalpha()][::7]
    rows = (f"{word},{'negative' if value > 0 else 'positive'}\n" for word, value in words[:1000])
    with tempfile.TemporaryDirectory() as folder:
        overrides = Path(folder, "overrides.csv")
        overrides.write_text("word,polarity\n" + "".join(rows))
        ratios = [
            seconds(LONG, lexicon=lexicon, overrides=overrides) / seconds(LONG)
            for _ in range(REPEATS)
        ]
    print(f"A lexicon and 1,000 corrections change the time by {median(ratios) - 1:+.0%}.")


for part in (releases, others, against_yardstick, int8_limit, commands, corrections):
    if part.__name__ in (sys.argv[1:] or [part.__name__]):
        part()
        print(flush=True)

"""Store the bundled models' vectors of the built-in categories, beside the domains' files.

python benchmarks/wordings.py    After a change to a bundled model's weights or to a domain.
"""

import ray_absa
from ray_absa.inference.folder import BUNDLED_FOLDERS, ModelFolder
from ray_absa.inference.stored_wordings import builtin_wordings, write_wordings

texts = builtin_wordings()
for name in BUNDLED_FOLDERS:
    topics = ray_absa.load(name, device="cpu").word_topics(texts)
    sums = {text: words.sum(0) for text, (_, words) in zip(texts, topics, strict=True)}
    write_wordings(ModelFolder.open(name), sums)

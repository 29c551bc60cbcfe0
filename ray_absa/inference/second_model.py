"""The bundled multilingual model, which reads what the bundled English one cannot."""

import threading
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from ray_absa.lexicon.table import Lexicon

Model = TypeVar("Model")


class SecondModel(Generic[Model]):
    """Loads a model when a text first needs it, once for all threads and copies."""

    def __init__(self, load: Callable[[], Model], languages: Sequence[str]) -> None:
        self.languages = languages
        self._load = load
        self._model: Model | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        """The copy in another process loads the model for itself, if it needs it."""
        return SecondModel, (self._load, self.languages)

    def get(self) -> Model:
        """Return the loaded model."""
        with self._lock:
            if self._model is None:
                self._model = self._load()
            return self._model


def carried_over(given: Lexicon, first: Lexicon, second: Lexicon) -> Lexicon:
    """Return the `second` model's own lexicon with what a user's adds to the `first` model's.

    An entry that agrees with the first model is English, and would mislead on the German "war" or
    the French "pain".
    """
    if given is first:
        return second
    english, values = first.means(), given.means()
    new = {key: value for key, value in values.items() if value * english.get(key, 0) <= 0}
    return second.changed(new).changed({key: values[key] for key in given.enforced}, enforce=True)

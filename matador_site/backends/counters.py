"""The rate limits' counters, in a file that is opened only when one is needed.

Django's checks make every cache, and no command should fail because this one cannot be written.
"""

from functools import cached_property
from typing import Any

from diskcache import DjangoCache
from django.core.cache.backends.base import BaseCache


class FileCounters(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._location, self._params = location, params

    @cached_property
    def _file(self) -> Any:
        return DjangoCache(self._location, self._params)

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._file.add(*args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> Any:
        return self._file.incr(*args, **kwargs)

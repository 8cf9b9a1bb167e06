"""For an ASGI server of your own: `uvicorn matador_site.asgi:application --no-proxy-headers`.

Long polls, streams, lanes and the limits on bodies all work. Against `matador serve` it gives up
the limits on a request's head and on slow readers, and /metrics counts only the process that
answers. Run `matador migrate` first, and `matador worker` beside it.
"""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "matador_site.settings")
django.setup()

from matador_site.serving.application import Application  # noqa: E402 (it imports the models)

application = Application()

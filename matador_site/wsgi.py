"""For a WSGI server of your own: `gunicorn matador_site.wsgi`.

Every route answers, but none waits: a long poll returns at once, and a stream ends after what is
new, so clients ask again and again. Against `matador serve` it also gives up the lanes that keep
slow requests from holding up play, the limits on slow clients, and the counts of requests in
/metrics. Run `matador migrate` first, and `matador worker` beside it.
"""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "matador_site.settings")

application = get_wsgi_application()

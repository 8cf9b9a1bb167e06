from matador_site.settings import *  # noqa: F403

ROOT_URLCONF = "bench.floor.urls"

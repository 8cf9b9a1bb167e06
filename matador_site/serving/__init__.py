"""The processes of `matador serve`, and the thin ASGI layer in front of Django."""

"""Reports, and what a superuser does about them, which touches every app."""

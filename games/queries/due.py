"""The matches that wait for the worker, the longest overdue first."""

from datetime import datetime

from django.db.models import QuerySet

from games.models import Match


def clocks_due(now: datetime) -> QuerySet[Match]:
    return Match.objects.filter(due_at__lte=now, bot_due_at=None).order_by("due_at")


def bots_due(now: datetime) -> QuerySet[Match]:
    return Match.objects.filter(bot_due_at__lte=now).order_by("bot_due_at")


def reminders_due(now: datetime) -> QuerySet[Match]:
    return Match.objects.filter(remind_at__lte=now).order_by("remind_at")

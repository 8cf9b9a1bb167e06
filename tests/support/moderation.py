from tests.support.forms import Page, logged_in


def suspend(person, **fields):
    """As the superuser does it."""
    page = Page(logged_in("root"), f"/admin/players/player/{person.id}/suspend/")
    return page.save(fields or {"for_good": "on"}, reason="Insults")

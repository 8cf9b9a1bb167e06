"""What every form of the admin promises its user, each promise kept in one place."""

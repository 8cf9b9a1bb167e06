"""The ways by which a notice leaves the outbox. Their libraries load when first needed."""

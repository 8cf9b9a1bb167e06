"""What the operator's Prometheus reads."""

"""Makes the weights of the network in `games/advice/network`. It is not part of the package."""

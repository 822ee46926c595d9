"""What agents and other programs may read and write."""

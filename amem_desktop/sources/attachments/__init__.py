"""Pictures and documents that come with turns: finding, storing, reading and describing them."""

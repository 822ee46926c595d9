"""AdaMEM: strategies written from past episodes, and an agent that follows them."""

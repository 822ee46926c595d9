"""Reading a question: what it asks for, and of which part of the vault."""
